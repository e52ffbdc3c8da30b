#include "core/engine/operators/window_operator.h"

namespace wmlab {

void WindowOperator::offerToTrigger(const LiveWindow& window, const Element& element) {
    if (m_trigger.onElement(window, element, m_currentWatermark, m_timers))
        m_ledger.report(window, stampOf(element),
                        {.contents = m_trigger.fire(window), .early = window.end - 1 > m_currentWatermark});
}

void WindowOperator::dropIfLate(const Element& element) {
    if (element.time + m_lateness <= m_currentWatermark)
        m_ledger.drop(element.row, arrivalOf(element), element.time);
}

void WindowOperator::onTimer(TimerQueue::Timer timer) {
    const Window& window = history().windows[timer.window];
    if (!window.isHeld())
        return;
    const Millis cleanup = window.end - 1 + m_lateness;
    // A timer is moved on here, and not each time that a session grows.
    if (const Millis due = std::min(cleanup, m_trigger.nextTimer(timer.window, window)); due > timer.due) {
        m_timers.push({due, timer.window});
        return;
    }
    LiveWindows& windows = m_keys[window.key].windows;
    const auto live = windows.lowerBound(window.start);
    const WindowLedger::Outcome outcome{m_trigger.onTimer(*live, timer.due, m_currentWatermark) ? m_trigger.fire(*live)
                                                                                                : std::nullopt,
                                        timer.due == cleanup, timer.due < live->end - 1};
    if (outcome.contents || outcome.closes)
        m_ledger.report(*live, stampOf(timer), outcome);
    if (outcome.closes)
        windows.erase(live);
    else
        m_timers.push(
            {std::min(cleanup, m_trigger.nextTimer(timer.window, history().windows[timer.window])), timer.window});
}

} // namespace wmlab
