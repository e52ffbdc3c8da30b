#pragma once

#include "core/engine/sources/emit_timer.h"
#include "core/engine/sources/subtask_output.h"
#include "core/engine/sources/watermark_assigner.h"
#include "core/engine/sources/watermarks_with_idleness.h"

namespace wmlab {

/// Watermark alignment has paused or resumed a partition.
struct PauseChange {
    std::size_t stream;
    std::size_t partition;
    bool paused;
};

/// What all source subtasks of one attempt share.
struct SourceContext {
    const Settings settings;
    JobPosition now;
    EmitTimer timer;
    std::vector<PauseChange> pauseChanges;
};

/// One parallel instance of a source, with its watermark generators. As in Flink, its partitions are its "splits",
/// numbered from 0. If watermarks are generated in the source, each split has a generator, and a main generator sees no
/// events. If they are generated after the source, the main generator is the only one, and sees all events.
class SourceSubtask {
public:
    /// Keeps references to all arguments but `id`. `script` is null for a built-in strategy.
    SourceSubtask(SourceContext& context, ReaderId id, Script* script, OperatorInput& next, StreamHistory& history);

    /// The EmitTimer's ids for its generators run up to this one.
    std::uint32_t lastGeneratorId() const { return m_generators.back().id; }
    const SubtaskOutput& output() const { return m_output; }

    /// Returns false if the record cannot have changed any watermark.
    bool onRecord(std::size_t split, const SourceRecord& record);
    /// Whether an event can change a watermark before the next periodic emit.
    bool emitsOnEvent() const { return m_emitsOnEvent; }
    /// `ids` are some of its generators, in ascending order.
    void onPeriodicEmit(std::span<const std::uint32_t> ids);
    /// `phase` is NotDiscovered or Ended.
    void removeSplit(std::size_t split, SourcePhase phase);
    void finish();
    /// Pauses or resumes its splits, for the limit that the alignment coordinator has announced.
    void setMaxDesiredWatermark(Millis watermark);

private:
    struct Generator {
        std::unique_ptr<WatermarkGenerator> watermarks;
        /// The same object as `watermarks`, or null if the strategy has no idleness.
        WatermarksWithIdleness* idleness = nullptr;
        std::uint32_t id = 0;
        /// kNone for the main generator.
        std::uint32_t split = kNone;
        /// False while its split is not discovered, or has ended.
        bool isAssigned = true;
        bool isIdleTimerPaused = false;
        bool isSplitPaused = false;
    };

    void addGenerator(const Strategy& strategy, Script* script, std::uint32_t split);
    Generator& generatorWithId(std::uint32_t id) { return m_generators[id - m_generators.front().id]; }
    bool onAssignerEvent(const SourceRecord& event);
    void emitPeriodically(Generator& generator);
    /// Applies watermark alignment after these generators have been called.
    void align(std::span<const std::uint32_t> ids);
    void updatePause(Generator& generator);

    SourceContext& m_context;
    SubtaskOutput m_output;
    /// By split, and then the main one.
    std::vector<Generator> m_generators;
    /// If set, it takes the place of the main generator.
    std::unique_ptr<WatermarkAssigner> m_assigner;
    bool m_emitsOnEvent = false;
};

} // namespace wmlab
