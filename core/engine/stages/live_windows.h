#pragma once

#include "core/model/time.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace wmlab {

/// A window that is not closed yet, with its running totals.
struct LiveWindow {
    Millis start;
    Millis end;
    double sum;
    std::uint32_t count;
    /// In StageHistory::windows.
    std::uint32_t index;
};

/// One key's live windows by start. They lie side by side, so that an event fills sixty sliding ones in a sweep, but
/// in blocks, so that one more among a million moves only a few. Inserting and erasing invalidate every iterator.
class LiveWindows {
public:
    class Iterator {
    public:
        LiveWindow& operator*() const { return *m_window; }
        LiveWindow* operator->() const { return m_window; }
        bool operator==(const Iterator& other) const { return m_window == other.m_window; }

        Iterator& operator++() {
            if (++m_window == m_blockEnd) [[unlikely]]
                *this = m_owner->at(m_block, m_owner->block(m_block).size());
            return *this;
        }

        Iterator& operator--() {
            if (m_window == m_owner->block(m_block).data())
                *this = m_owner->at(m_block - 1, m_owner->block(m_block - 1).size() - 1);
            else
                --m_window;
            return *this;
        }

    private:
        friend LiveWindows;
        LiveWindows* m_owner = nullptr;
        std::size_t m_block = 0;
        LiveWindow* m_window = nullptr;
        LiveWindow* m_blockEnd = nullptr;
    };

    Iterator begin() { return at(0, 0); }
    Iterator end() { return at(lastBlock(), m_last.size()); }
    /// Some of the last, and at least one if there are any.
    std::span<LiveWindow> newest() { return m_last; }

    /// The first whose start is `start` or more.
    Iterator lowerBound(Millis start) {
        std::size_t index = lastBlock();
        if (index > 0) {
            const auto isBefore = [start](const Block& each) { return each.back().start < start; };
            index = static_cast<std::size_t>(std::ranges::partition_point(*m_earlier, isBefore) - m_earlier->begin());
        }
        Block& found = block(index);
        return at(index, static_cast<std::size_t>(std::ranges::lower_bound(found, start, {}, &LiveWindow::start) -
                                                  found.begin()));
    }

    Iterator insert(Iterator before, const LiveWindow& window) {
        Block& target = block(before.m_block);
        const std::ptrdiff_t position = before.m_window - target.data();
        target.insert(target.begin() + position, window);
        if (target.size() <= kBlockWindows)
            return at(before.m_block, static_cast<std::size_t>(position));
        Block firstHalf(target.begin(), target.begin() + kBlockWindows / 2);
        target.erase(target.begin(), target.begin() + kBlockWindows / 2);
        if (!m_earlier)
            m_earlier = std::make_unique<std::vector<Block>>();
        m_earlier->insert(m_earlier->begin() + static_cast<std::ptrdiff_t>(before.m_block), std::move(firstHalf));
        return lowerBound(window.start);
    }

    /// Returns the window that followed it.
    Iterator erase(Iterator place) {
        Block& target = block(place.m_block);
        const std::ptrdiff_t position = place.m_window - target.data();
        target.erase(target.begin() + position);
        if (!target.empty() || lastBlock() == 0)
            return at(place.m_block, static_cast<std::size_t>(position));
        if (place.m_block < lastBlock()) {
            m_earlier->erase(m_earlier->begin() + static_cast<std::ptrdiff_t>(place.m_block));
            return at(place.m_block, 0);
        }
        m_last = std::move(m_earlier->back());
        m_earlier->pop_back();
        return end();
    }

private:
    /// Never empty, unless it is the only one.
    using Block = std::vector<LiveWindow>;
    static constexpr std::size_t kBlockWindows = 256;

    std::size_t lastBlock() const { return m_earlier ? m_earlier->size() : 0; }
    Block& block(std::size_t index) { return index < lastBlock() ? (*m_earlier)[index] : m_last; }

    /// The end of a block is the start of the next.
    Iterator at(std::size_t index, std::size_t position) {
        if (index < lastBlock() && position == block(index).size()) {
            ++index;
            position = 0;
        }
        Iterator place;
        place.m_owner = this;
        place.m_block = index;
        place.m_window = block(index).data() + position;
        place.m_blockEnd = block(index).data() + block(index).size();
        return place;
    }

    // Most keys never need a second block, and so pay for one pointer alone.
    std::unique_ptr<std::vector<Block>> m_earlier;
    Block m_last;
};

} // namespace wmlab
