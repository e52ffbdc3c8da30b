#include "core/engine/operators/grid_window_operator.h"

namespace wmlab {

void GridWindowOperator::onElement(const Element& element) {
    if (m_joinsOneQuietly) {
        // A busy key has a window at every step, so counting back from its newest finds the event's without a search.
        const std::span<LiveWindow> newest = m_keys[element.key].windows.newest();
        if (!newest.empty()) {
            const double behind = static_cast<double>(newest.back().end) - static_cast<double>(element.time) - 0.5;
            const double steps = std::clamp(behind * m_stepsPerMilli, 0.0, static_cast<double>(std::ssize(newest) - 1));
            LiveWindow& window = newest.rbegin()[static_cast<std::ptrdiff_t>(steps)];
            if (element.time >= window.start && element.time < window.end && window.end - 1 > m_currentWatermark)
                [[likely]] {
                window.count += element.count;
                window.sum += element.sum;
                markStale(element.key, window.start);
                return;
            }
        }
    }
    addToAll(element);
}

void GridWindowOperator::addToAll(const Element& element) {
    const WindowStarts starts = m_grid.assign(element.time, m_currentWatermark, m_lateness);
    if (starts.empty()) {
        dropIfLate(element);
        return;
    }
    markStale(element.key, starts.first);
    LiveWindows& windows = m_keys[element.key].windows;
    auto live = windows.lowerBound(starts.first);
    auto end = windows.end();
    const Millis step = m_grid.slide;
    const std::uint32_t count = element.count;
    const double sum = element.sum;
    for (Millis start = starts.first; start <= starts.last; start += step, ++live) {
        if (live == end || live->start != start) [[unlikely]] {
            live = windows.insert(live, open(element, {start, start + m_grid.size}));
            end = windows.end();
        }
        live->count += count;
        live->sum += sum;
    }
    if (m_trigger.isDefault() && starts.first + m_grid.size - 1 > m_currentWatermark)
        return;
    // Flink goes from the latest window to the earliest, and so the next stage gets their results in that order.
    for (Millis start = starts.last; start >= starts.first; start -= step)
        offerToTrigger(*--live, element);
}

void GridWindowOperator::markStale(KeyId key, Millis start) {
    Millis& staleFrom = m_keys[key].staleFrom;
    if (start >= staleFrom) [[likely]]
        return;
    if (staleFrom == kMaxWatermark)
        m_staleKeys.push_back(key);
    staleFrom = start;
}

void GridWindowOperator::flush() {
    for (const KeyId key : m_staleKeys) {
        KeyState& state = m_keys[key];
        for (auto live = state.windows.lowerBound(state.staleFrom); live != state.windows.end(); ++live)
            m_ledger.updateTotals(*live);
        state.staleFrom = kMaxWatermark;
    }
    m_staleKeys.clear();
}

} // namespace wmlab
