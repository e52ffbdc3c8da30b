#pragma once

#include "core/model/scenario.h"

namespace wmlab {

/// An index that points nowhere.
inline constexpr std::uint32_t kNone = 0xFFFFFFFF;

// In all of these, `records` is the number of input records taken before it happened. With `at` it fixes the order.

/// A partition's or a reader's state from this moment on.
struct SourceStep {
    Millis at;
    Millis watermark;
    std::uint32_t records;
    bool idle;

    bool operator==(const SourceStep&) const = default;
};

enum class StepCause : std::uint8_t { Tick, Record, Finish };

/// A change of the operator's input: its watermark rose or, if `isStatus`, it went idle or active.
struct InputStep {
    Millis at;
    Millis watermark;
    std::uint32_t records;
    /// The reader whose message caused it.
    std::uint16_t reader;
    std::uint8_t stream;
    StepCause cause;
    bool isStatus;
    bool idle;

    bool operator==(const InputStep&) const = default;
};

/// From this moment on, the input with the least watermark among those that count. Others may tie with it.
struct Hold {
    Millis at = 0;
    Millis watermark = kMinWatermark;
    /// -1 when nothing holds the watermark.
    std::int16_t stream = -1;
    std::int16_t reader = -1;
    /// -1 under placement `operator`, and for a reader with no active partition.
    std::int16_t partition = -1;

    bool operator==(const Hold&) const = default;
};

struct StreamHistory {
    /// Empty under placement `operator`.
    std::vector<Column<SourceStep>> partitions;
    std::vector<Column<SourceStep>> readers;

    bool operator==(const StreamHistory&) const = default;
};

/// What happened before the keyed operator.
struct SourceHistory {
    std::vector<StreamHistory> streams;
    Column<InputStep> steps;
    Column<Hold> holds;
    /// By record, the partition it was dealt to. It ends at the last dealt record.
    Column<std::uint16_t> dealt;

    bool operator==(const SourceHistory&) const = default;
};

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

/// One key's window. A timer for T is the window [T, T + 1).
struct Window {
    /// A session's last bounds. One that has fired keeps them, and grows into a new Window.
    Millis start;
    Millis end;
    /// Of all it ever took.
    double sum;
    std::uint32_t count;
    KeyId key;
    std::uint32_t firstRecord;
    /// Indexes of results, or kNone.
    std::uint32_t firstFiring;
    std::uint32_t closing;
    /// The session that absorbed it and the event that did that, or kNone.
    std::uint32_t mergedInto;
    std::uint32_t mergedByRecord;

    TimeWindow bounds() const { return {start, end}; }
    bool operator==(const Window&) const = default;
};

/// The extent of kWindowBlockRows windows in a row, so that drawing can pass over them.
struct WindowBlock {
    Millis minStart = kMaxWatermark;
    Millis maxEnd = kMinWatermark;
    /// When the last of them was closed or absorbed, if `alive` is 0.
    Millis lastGoneAt = kMinWatermark;
    std::uint32_t alive = 0;

    bool operator==(const WindowBlock&) const = default;
};

inline constexpr std::size_t kWindowBlockRows = 256;

enum class ResultCause : std::uint8_t { Watermark, Event, Clock };

/// A window fired, closed or both; or a timer ran, which is both.
struct Result {
    Millis at;
    double sum;
    std::uint32_t count;
    std::uint32_t window;
    std::uint32_t records;
    /// Input steps taken before it. If the watermark caused it, the last of them did.
    std::uint32_t steps;
    /// Firings, and first firings, up to and including this one.
    std::uint32_t firings;
    std::uint32_t firstFirings;
    ResultCause cause;
    bool fires;
    bool closes;

    bool operator==(const Result&) const = default;
};

/// The session that an event joined, as it stood just after.
struct SessionJoin {
    Millis start;
    Millis end;
    /// kNone if the record joined none.
    std::uint32_t window;
    std::uint32_t count;

    bool operator==(const SessionJoin&) const = default;
};

/// A dropped event's times. They are in the input too, but too far apart there to read in every frame.
struct LateTimes {
    Millis at;
    Millis timestamp;

    bool operator==(const LateTimes&) const = default;
};

/// The extent of kLateBlockRows dropped events in a row, so that millions can be drawn without losing one.
struct LateBlock {
    Millis firstAt = 0;
    Millis lastAt = 0;
    Millis minTs = kMaxWatermark;
    Millis maxTs = kMinWatermark;
    Millis minLag = kMaxWatermark;
    Millis maxLag = kMinWatermark;

    bool operator==(const LateBlock&) const = default;
};

inline constexpr std::size_t kLateBlockRows = 64;

/// What happened in the keyed operator.
struct OperatorHistory {
    /// By record.
    Column<Fate> fates;
    /// By record; for session windows only.
    Column<SessionJoin> sessions;
    /// The records that were dropped: the late side output.
    Column<std::uint32_t> late;
    Column<LateTimes> lateTimes;
    Column<LateBlock> lateBlocks;
    /// In the order in which they opened.
    Column<Window> windows;
    Column<WindowBlock> windowBlocks;
    Column<Result> results;
    /// For each session absorbed before it had fired, the event that did it.
    Column<std::uint32_t> absorbedBy;
    std::size_t behind = 0;

    bool operator==(const OperatorHistory&) const = default;
};

/// All that Flink does with a scenario. Immutable once made, and cheap to copy.
struct Run {
    Scenario scenario;
    SourceHistory source;
    OperatorHistory op;

    const Settings& settings() const { return scenario.settings; }
    const EventLog& input() const { return scenario.input; }

    int partitionOf(std::size_t row) const {
        const std::uint16_t named = input().route()[row].partition;
        return named == kDealt ? source.dealt[row] : named;
    }
    /// The timestamp that Flink sees.
    Millis timestampOf(std::size_t row) const { return scenario.timestamps()[row]; }
    /// The time by which the operator assigns the event: its timestamp, or the operator's processing time.
    Millis windowTimeOf(std::size_t row) const {
        return settings().time == TimeCharacteristic::Processing ? input().at()[row] + settings().transit
                                                                 : timestampOf(row);
    }
    /// The operator's watermark that the record met.
    Millis watermarkMetBy(std::size_t row) const;
    /// The operator's watermark once everything up to and including `at` has happened.
    Millis watermarkAt(Millis at) const;
    /// The windows that the event joined, by start.
    std::vector<TimeWindow> windowsJoinedBy(std::size_t row) const;
    /// The first event whose timestamp, as Flink sees it, is `ts` or more.
    std::optional<std::size_t> firstReaching(Millis ts) const;

    Millis openedAt(const Window& window) const { return input().at()[window.firstRecord]; }
    /// kMaxWatermark if it never did.
    Millis firedAt(const Window& window) const;
    /// When it was closed or absorbed; kMaxWatermark if it never was.
    Millis goneAt(const Window& window) const;

    bool operator==(const Run&) const = default;
};

/// The number of steps, holds or results up to and including `at`.
template <typename Step>
std::size_t countUpTo(const Column<Step>& steps, Millis at) {
    return steps.partitionPoint([at](const Step& step) { return step.at <= at; });
}

/// A partition's or reader's state once everything up to and including `at` has happened.
SourceStep stateAt(const Column<SourceStep>& steps, Millis at);

} // namespace wmlab
