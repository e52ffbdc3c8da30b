#pragma once

#include "core/base/time.h"

#include <deque>
#include <queue>

namespace wmlab {

/// Windows by the watermark at which they next need attention, ties by index.
/// Most are set in order, and those wait in a plain queue; only the rest pay for a heap.
class TimerQueue {
public:
    struct Timer {
        Millis due;
        /// The window's index or, in a join, twice the key plus the side.
        std::uint32_t window;

        auto operator<=>(const Timer&) const = default;
    };

    void push(Timer timer) {
        if (m_inOrder.empty() || m_inOrder.back() < timer)
            m_inOrder.push_back(timer);
        else
            m_rest.push(timer);
    }

    bool hasDue(Millis watermark) const {
        return (!m_inOrder.empty() && m_inOrder.front().due <= watermark) ||
               (!m_rest.empty() && m_rest.top().due <= watermark);
    }

    Timer pop() {
        const bool inOrder = m_rest.empty() || (!m_inOrder.empty() && m_inOrder.front() < m_rest.top());
        const Timer timer = inOrder ? m_inOrder.front() : m_rest.top();
        if (inOrder)
            m_inOrder.pop_front();
        else
            m_rest.pop();
        return timer;
    }

private:
    std::deque<Timer> m_inOrder;
    std::priority_queue<Timer, std::vector<Timer>, std::greater<>> m_rest;
};

} // namespace wmlab
