#pragma once

#include "core/engine/cache/local_aggregation.h"
#include "core/engine/operators/stage_type.h"
#include "core/engine/operators/timer_queue.h"
#include "core/engine/operators/window_ledger.h"

namespace wmlab {

/// What all of Flink's keyed operators share: records and watermarks in their order, keyed state, and timers.
/// One stands for all subtasks, since they see the same watermarks.
class StageOperator {
public:
    struct Input {
        const StageInput& flow;
        /// The timestamps of the flow's records, as Flink sees them.
        const Column<Millis>& timestamps;
        /// Sums that stand in for rows. Either every call gives the same pieces, or none gives any.
        std::span<const CondensedInput<LocalAggregation>::Piece> pieces;
        Millis until;
        std::size_t mostWindows;
        const std::stop_token& stop;
    };

    StageOperator(const StageOperator&) = delete;
    StageOperator& operator=(const StageOperator&) = delete;
    virtual ~StageOperator() = default;

    // If take() or advance() throws RunError or Cancelled, the operator must not be used again.

    /// Takes records before row `end`, for which the flow must have all its steps. It may leave some to a later call.
    void take(const Input& input, std::size_t end);
    /// Takes all that is left of the flow, and brings the history up to date.
    void advance(const Input& input);
    const StageHistory& history() const { return m_ledger.history(); }

protected:
    struct KeyState {
        LiveWindows windows;
        /// The history's totals are stale for windows from this start on.
        Millis staleFrom = kMaxWatermark;
    };

    StageOperator(const Settings& settings, const Stage& stage);

    virtual void onElement(const Element& element) = 0;
    /// Called just before m_currentWatermark rises to the watermark and its timers run.
    virtual void beforeWatermark(Millis /*watermark*/) {}
    virtual void onTimer(TimerQueue::Timer timer) = 0;
    /// Brings the history up to date, when all input is taken.
    virtual void flush() {}

    // Checkpoints and restarts. A kind overrides these for any state that it keeps besides m_keys and its windows'
    // timers.
    /// What a restart goes on from. Without a checkpoint, both are empty.
    struct Restored {
        const StageHistory& checkpoint;
        /// For each window in the checkpoint, the index of its restored copy, or kNone.
        std::span<const std::uint32_t> copies;
        WindowLedger::Stamp stamp;
    };
    virtual void snapshotState() {}
    virtual void onFailure(const WindowLedger::Stamp& /*stamp*/) {}
    /// Restores from the snapshot and empties it, since no checkpoint is used twice.
    virtual void initializeState(const Restored& /*restored*/) {}

    /// Enters a new window in the history, with a timer for its last millisecond. It is to replace `absorbs` others.
    LiveWindow open(const Element& element, TimeWindow bounds, std::size_t absorbs = 0);
    const EventLog& records() const { return m_input->flow.records; }
    Millis arrivalOf(const Element& element) const { return records().at()[element.row]; }
    WindowLedger::Stamp stampOf(const Element& element) const;
    WindowLedger::Stamp stampOf(TimerQueue::Timer timer) const;

    WindowLedger m_ledger;
    std::vector<KeyState> m_keys;
    TimerQueue m_timers;
    /// What runs timers: the watermark or, under processing time, the last millisecond the clock has left.
    Millis m_currentWatermark = kMinWatermark;
    /// The records taken so far.
    std::size_t m_rows = 0;

private:
    void takeRows(std::size_t end);
    /// Takes the steps that come before the record in `row`.
    void takeSteps(std::size_t row);
    void recover(const WatermarkStep& step);
    void advanceClock(Millis time);
    void runTimers();

    bool m_keyed;
    bool m_processingTime;
    Millis m_transit;
    /// Set while it takes input.
    const Input* m_input = nullptr;
    std::size_t m_pieces = 0;
    std::size_t m_steps = 0;
    /// The records before the timers that are running.
    std::size_t m_timersAfter = 0;
    /// The row before which the next step comes.
    std::size_t m_nextStepRow = 0;
    // The state as it was at the last checkpoint.
    std::vector<KeyState> m_savedKeys;
    StageHistory m_savedHistory;
};

} // namespace wmlab
