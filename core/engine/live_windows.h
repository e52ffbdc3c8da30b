#pragma once

#include "core/model/time.h"

#include <algorithm>
#include <cstdint>
#include <memory>

namespace wmlab {

/// A window that is not closed yet, with its running totals.
struct LiveWindow {
    Millis start;
    Millis end;
    double sum;
    std::uint32_t count;
    /// In OperatorHistory::windows.
    std::uint32_t index;
};

/// One key's live windows by start, side by side in memory so that an event fills sixty sliding ones in a sweep.
/// They are added and removed near the ends, so it keeps room at both. std::deque would cost 600 bytes a key.
class LiveWindows {
public:
    LiveWindow* begin() { return m_storage.get() + m_first; }
    LiveWindow* end() { return m_storage.get() + m_last; }
    bool empty() const { return m_first == m_last; }

    /// The first whose start is `start` or more.
    LiveWindow* lowerBound(Millis start) {
        return std::partition_point(begin(), end(), [start](const LiveWindow& window) { return window.start < start; });
    }

    LiveWindow* insert(LiveWindow* before, const LiveWindow& window) {
        const std::ptrdiff_t position = before - begin();
        const bool nearFront = position < end() - before;
        if (empty())
            m_first = m_last = 0;
        if (nearFront ? m_first == 0 : m_last == m_capacity)
            makeRoom();
        if (nearFront) {
            std::copy(begin(), begin() + position, begin() - 1);
            --m_first;
        } else {
            std::copy_backward(begin() + position, end(), end() + 1);
            ++m_last;
        }
        begin()[position] = window;
        return begin() + position;
    }

    /// Returns the place of the window that followed them.
    LiveWindow* erase(LiveWindow* from, LiveWindow* to) {
        const auto count = static_cast<std::uint32_t>(to - from);
        if (count == 0)
            return to;
        if (from - begin() < end() - to) {
            std::copy_backward(begin(), from, to);
            m_first += count;
            return to;
        }
        std::copy(to, end(), from);
        m_last -= count;
        return from;
    }

private:
    void makeRoom() {
        const std::uint32_t size = m_last - m_first;
        const std::uint32_t capacity = size == 0 ? 1 : 2 * size + 2;
        const std::uint32_t first = (capacity - size) / 2;
        std::unique_ptr<LiveWindow[]> storage(new LiveWindow[capacity]);
        std::copy(begin(), end(), storage.get() + first);
        m_storage = std::move(storage);
        m_capacity = capacity;
        m_first = first;
        m_last = first + size;
    }

    std::unique_ptr<LiveWindow[]> m_storage;
    std::uint32_t m_first = 0;
    std::uint32_t m_last = 0;
    std::uint32_t m_capacity = 0;
};

} // namespace wmlab
