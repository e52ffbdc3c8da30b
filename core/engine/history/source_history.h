#pragma once

#include "core/base/column.h"
#include "core/base/time.h"

namespace wmlab {

/// An index that points nowhere.
inline constexpr std::uint32_t kNone = 0xFFFFFFFF;

// In all of these, `records` is the number of records taken before it happened. With `at` it fixes the order.

/// What brought a SourceStep about. Only `Changed`, a change that Flink itself made, appears in the trace.
enum class Standing : std::uint8_t {
    Changed,
    /// The job failed, or the partition began.
    Fresh,
    // No reader has the partition. It counts as idle, since it holds nothing back.
    NotBegun,
    Ended
};

/// A partition's or a reader's state from this moment on.
struct SourceStep {
    Millis at;
    Millis watermark;
    std::uint32_t records;
    bool idle;
    /// Paused by watermark alignment.
    bool paused;
    Standing standing;

    bool hasReader() const { return standing < Standing::NotBegun; }
    bool operator==(const SourceStep&) const = default;
};

/// The last three pass through the stages as statuses. A Restart is always the step after its Failure.
enum class StepCause : std::uint8_t { Tick, Record, Finish, Checkpoint, Failure, Restart };

/// A change of a stage's input: its watermark rose or, if `isStatus`, it went idle or active.
/// The watermark falls only with a Failure.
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

    /// An operator loses a watermark that it sends while idle.
    bool isPassedOn() const { return !isStatus && !idle; }
    bool isRecovery() const { return cause >= StepCause::Checkpoint; }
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
    /// What its own valve has sent. Empty unless the streams are connected or joined.
    Column<SourceStep> valve;

    bool operator==(const StreamHistory&) const = default;
};

/// What happened before the first stage.
struct SourceHistory {
    std::vector<StreamHistory> streams;
    /// What the first stage gets.
    Column<InputStep> steps;
    Column<Hold> holds;
    /// Watermarks that an idle two-input operator lost, as it does in 1.20. A join has them among its steps too.
    Column<InputStep> lost;

    bool operator==(const SourceHistory&) const = default;
};

/// The number of steps, holds or results up to and including `at`.
template <typename Step>
std::size_t countUpTo(const Column<Step>& steps, Millis at) {
    return steps.partitionPoint([at](const Step& step) { return step.at <= at; });
}

/// A partition's or reader's state once everything up to and including `at` has happened.
inline SourceStep stateAt(const Column<SourceStep>& steps, Millis at) {
    const std::size_t count = countUpTo(steps, at);
    return count == 0 ? SourceStep{kMinWatermark, kMinWatermark, 0, false} : steps[count - 1];
}

} // namespace wmlab
