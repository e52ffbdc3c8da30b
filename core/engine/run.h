#pragma once

#include "core/engine/history/item.h"
#include "core/engine/history/stage_history.h"
#include "core/engine/operators/stage_type.h"
#include "core/engine/schedule/reading.h"

namespace wmlab {

enum class Fate : std::uint8_t {
    OnTime,
    /// At or below the watermark, and still counted.
    Behind,
    /// Joined a window that the watermark had passed, which fired at once.
    Refired,
    /// Flink's "late": dropped, or handed to the side output.
    Dropped,
    /// Between sliding windows.
    NoWindow,
    NotEvent
};

/// All that Flink does with a scenario, as seen from one of its stages. Immutable, and cheap to copy.
/// Rows, steps, windows and results are that stage's. Only source() counts the rows of the first stage.
class Run {
public:
    const Scenario& scenario() const { return m_parts->scenario; }
    const Settings& settings() const { return scenario().settings; }
    const SourceHistory& source() const { return *m_parts->source; }
    /// The scenario's input as it arrives, and as the first stage gets it. Edits go by the rows of the former.
    const Reading& arrivals() const { return m_parts->arrivals; }
    const Reading& reading() const { return m_parts->reading; }
    /// For a row of the first stage, the record of the scenario; else the row itself.
    std::size_t inputRowOf(std::size_t row) const { return m_index == 0 ? reading().inputRowOf(row) : row; }

    std::size_t stageCount() const { return m_parts->stages.size(); }
    std::size_t stageIndex() const { return m_index; }
    /// The same run from another stage, or from the last if there is no such.
    Run atStage(std::size_t index) const { return {m_parts, std::min(index, stageCount() - 1)}; }

    const Stage& stage() const { return settings().stages[m_index]; }
    Millis lateness() const { return latenessOf(settings(), stage()); }
    /// How far the stages before it keep its watermark below the sources'.
    Millis heldBack() const { return m_index > 0 ? holdBackOf(settings().api, settings().stages.front()) : 0; }

    /// What the job read or, for a later stage, the results of the one before.
    const EventLog& input() const { return m_part->input.records; }
    /// The changes of the stage's input watermark and status. Every stage passes each step on, so a step has the same
    /// index in all of them.
    const Column<InputStep>& steps() const { return m_part->input.steps; }
    const StageHistory& history() const { return m_part->history; }

    /// The keys of its windows: those of its input or, if it is not keyed, the empty one.
    const KeyTable& keys() const { return m_part->keys; }
    KeyId keyOf(std::size_t row) const { return stage().keyed ? input().key()[row] : 0; }
    /// The partition that the record was read from; 0 in any stage but the first.
    int partitionOf(std::size_t row) const { return m_index == 0 ? m_parts->reading.partitionOf(row) : 0; }

    /// The timestamps that Flink sees.
    const Column<Millis>& timestamps() const { return stampsByArrival() ? input().at() : input().ts(); }
    Millis timestampOf(std::size_t row) const { return timestamps()[row]; }
    /// The time by which the operator assigns the event: its timestamp, or the operator's processing time.
    Millis windowTimeOf(std::size_t row) const {
        return settings().time == TimeCharacteristic::Processing ? input().at()[row] + settings().transit
                                                                 : timestampOf(row);
    }
    /// Found by search, so that a run writes nothing for an event that is on time.
    Fate fateOf(std::size_t row) const;

    /// The watermark that the record met.
    Millis watermarkMetBy(std::size_t row) const;
    /// The watermark once everything up to and including `at` has happened.
    Millis watermarkAt(Millis at) const;
    /// Attempts count from 0, and each restart starts one.
    std::size_t attemptOfRow(std::size_t row) const;
    std::size_t attemptOfWindow(std::size_t index) const;
    /// Whether the window was restored from a checkpoint.
    bool isRestored(std::size_t window) const;
    /// The first step whose watermark is `watermark` or more, in that attempt or a later one.
    std::optional<std::size_t> firstStepReaching(Millis watermark, std::size_t attempt = 0) const;
    /// The windows that the event joined, by start.
    std::vector<TimeWindow> windowsJoinedBy(std::size_t row) const;
    /// The first event whose timestamp, as Flink sees it, is `ts` or more.
    std::optional<std::size_t> firstReaching(Millis ts) const;
    /// The result or pair of the stage before that is this stage's record.
    Item resultBehind(std::size_t row) const;

    Millis openedAt(std::size_t window) const;
    /// The windows that have opened up to and including `at`.
    std::size_t windowsUpTo(Millis at) const;
    /// When the window first fired, early firings aside; kMaxWatermark if it never did.
    Millis firedAt(const Window& window) const;
    /// When it was closed or absorbed; kMaxWatermark if it never was.
    Millis goneAt(const Window& window) const;
    /// For a join: when the row left its state; kMaxWatermark if it never did.
    Millis rowGoneAt(std::size_t row) const;
    /// For a join: the time, timestamp, key and value of a pair.
    Record recordOf(const Pair& pair) const;
    /// When it happened or, for a window, opened.
    Millis timeOf(Item item) const;

    bool operator==(const Run& other) const;

private:
    friend class Simulator;

    struct StagePart {
        Flow input;
        KeyTable keys;
        StageHistory history;
    };
    struct Digests;
    struct Parts {
        Scenario scenario;
        Reading arrivals;
        Reading reading;
        std::shared_ptr<const SourceHistory> source;
        std::vector<std::shared_ptr<const StagePart>> stages;
        /// Kept so that the next run of a similar scenario can reuse them.
        std::shared_ptr<const Digests> digests;
    };

    Run(std::shared_ptr<const Parts> parts, std::size_t index)
        : m_parts(std::move(parts)), m_index(index), m_part(m_parts->stages[index].get()) {}

    bool stampsByArrival() const { return m_index == 0 && settings().time == TimeCharacteristic::Ingestion; }
    bool firedAtOnce(std::size_t row) const;

    std::shared_ptr<const Parts> m_parts;
    std::size_t m_index;
    const StagePart* m_part;
};

} // namespace wmlab
