#pragma once

#include "core/engine/timer_queue.h"
#include "core/engine/window_ledger.h"

#include <stop_token>

namespace wmlab {

/// The second half of the job: Flink's window or process operator. One stands for all subtasks, since they
/// see the same watermarks.
class KeyedOperator {
public:
    /// Keeps a reference to `settings`.
    explicit KeyedOperator(const Settings& settings);
    KeyedOperator(const KeyedOperator&) = delete;
    KeyedOperator& operator=(const KeyedOperator&) = delete;

    /// Takes the records from the last call's `end` up to this one's, and the steps among them.
    void take(const Scenario& scenario, std::size_t end, const Column<InputStep>& steps, const std::stop_token& stop);
    /// Takes the remaining steps, and brings the history up to date.
    void advanceTo(Millis time, const Column<InputStep>& steps);

    const OperatorHistory& history() const { return m_history; }

private:
    struct KeyState {
        LiveWindows windows;
        /// The history's totals are stale for windows from this start on.
        Millis staleFrom = kMaxWatermark;
    };
    struct Element {
        std::size_t row;
        Millis at;
        /// The timestamp or, under processing time, the operator's clock.
        Millis time;
        double value;
        KeyId key;
    };

    void takeSteps(const Column<InputStep>& steps);
    void takeRecords(const Scenario& scenario, std::size_t end, const std::stop_token& stop);
    Fate takeRecord(const Scenario& scenario, std::size_t row);
    Fate addToAligned(const Element& element);
    Fate addToSession(const Element& element);
    void addTimer(const Element& element);
    LiveWindow openWindow(const Element& element, TimeWindow bounds);
    bool fireIfDue(const LiveWindow& live, const Element& element);
    Fate fateWithoutWindow(const Element& element);
    void markStale(KeyId key, Millis start);
    void advanceClock(Millis time);
    void runTimers(Millis at);

    const Settings& m_settings;
    /// With the lateness that is in force.
    Operator m_op;
    bool m_processingTime;
    OperatorHistory m_history;
    WindowLedger m_ledger{m_history};
    std::vector<KeyState> m_keys;
    std::vector<KeyId> m_staleKeys;
    TimerQueue m_timers;
    Millis m_watermark = kMinWatermark;
    /// What fires windows: the watermark or, under processing time, the last millisecond the clock has left.
    Millis m_horizon = kMinWatermark;
    std::size_t m_taken = 0;
    std::size_t m_steps = 0;
};

} // namespace wmlab
