#pragma once

#include "core/engine/history/join_history.h"
#include "core/model/event_log.h"

namespace wmlab {

/// What every stage takes, and gives to the next: records, and the steps of the watermark among them.
struct Flow {
    EventLog records;
    Column<InputStep> steps;

    bool operator==(const Flow&) const = default;
};

/// One key's state for a span of time: a window or, with a span of one millisecond, a timer.
struct Window {
    /// A session's last bounds. One that has fired keeps them, and grows into a new Window.
    Millis start;
    Millis end;
    /// The totals of all the events that it took, purged or not.
    double sum;
    std::uint32_t count;
    KeyId key;
    /// The row that opened it. A window restored from a checkpoint keeps that of the original.
    std::uint32_t firstRecord;
    /// Indexes of results, or kNone. Early firings do not count as the first.
    std::uint32_t firstFiring;
    std::uint32_t closing;
    /// The session that absorbed it and the event that did that, or kNone.
    std::uint32_t mergedInto;
    std::uint32_t mergedByRecord;

    TimeWindow bounds() const { return {start, end}; }
    /// Whether it is still in state where the history ends.
    bool isHeld() const { return closing == kNone && mergedInto == kNone; }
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

enum class ResultCause : std::uint8_t { Watermark, Event, Clock, Failure };

/// A window fired, closed or both; or a timer ran, which is both.
struct Result {
    Millis at;
    double sum;
    std::uint32_t count;
    std::uint32_t window;
    std::uint32_t records;
    /// Input steps taken before it. If the watermark caused it, the last of them did.
    std::uint32_t steps;
    /// Running counts, this result included: of firings, of windows that have first fired or closed unfired, and of
    /// windows closed.
    std::uint32_t firings;
    std::uint32_t settled;
    std::uint32_t closings;
    ResultCause cause;
    bool fires;
    bool closes;
    /// Its trigger fired it before the watermark had reached its end.
    bool early;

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

/// An attempt after a failure, which closed every window. Its first windows are copies of those in its checkpoint.
struct Attempt {
    std::uint32_t failureStep;
    std::uint32_t firstWindow;
    std::uint32_t restoredWindows;

    bool operator==(const Attempt&) const = default;
};

/// The most windows, timers or rows that a stage held at once, and when it first did.
struct StatePeak {
    std::size_t held = 0;
    Millis at = 0;

    bool operator==(const StatePeak&) const = default;
};

/// What happened in one stage.
struct StageHistory {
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
    /// For each session absorbed after it had fired, the event that did it.
    Column<std::uint32_t> firedAbsorbedBy;
    std::vector<Attempt> laterAttempts;
    StatePeak peak;
    /// A join has this in place of windows and results.
    JoinHistory join;

    bool operator==(const StageHistory&) const = default;
};

} // namespace wmlab
