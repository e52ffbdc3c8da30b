#pragma once

#include "core/base/time.h"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace wmlab {

/// One key's windows, slices or rows, sorted by `kTime`. They are stored in blocks of neighbouring entries. So going
/// through many in a row is fast, and inserting one among a million moves only a few.
/// Inserting and erasing invalidate every iterator.
template <typename Entry, Millis Entry::*kTime>
class TimeOrdered {
public:
    class Iterator {
    public:
        Entry& operator*() const { return *m_entry; }
        Entry* operator->() const { return m_entry; }
        bool operator==(const Iterator& other) const { return m_entry == other.m_entry; }

        Iterator& operator++() {
            ++m_entry;
            if (m_entry == m_blockEnd)
                *this = m_owner->at(m_block, m_owner->block(m_block).size());
            return *this;
        }

        Iterator& operator--() {
            if (m_entry == m_owner->block(m_block).data())
                *this = m_owner->at(m_block - 1, m_owner->block(m_block - 1).size() - 1);
            else
                --m_entry;
            return *this;
        }

    private:
        friend TimeOrdered;
        TimeOrdered* m_owner = nullptr;
        std::size_t m_block = 0;
        Entry* m_entry = nullptr;
        Entry* m_blockEnd = nullptr;
    };

    TimeOrdered() = default;
    ~TimeOrdered() = default;
    TimeOrdered(const TimeOrdered& other)
        : m_earlier(other.m_earlier ? std::make_unique<std::vector<Block>>(*other.m_earlier) : nullptr),
          m_last(other.m_last) {}
    TimeOrdered(TimeOrdered&&) noexcept = default;
    TimeOrdered& operator=(const TimeOrdered& other) { return *this = TimeOrdered(other); }
    TimeOrdered& operator=(TimeOrdered&&) noexcept = default;

    Iterator begin() { return at(0, 0); }
    Iterator end() { return at(lastBlock(), m_last.size()); }
    bool empty() const { return m_last.empty(); }
    /// The last few entries; empty only if there are none.
    std::span<Entry> newest() { return m_last; }

    /// The first whose time is `time` or more.
    Iterator lowerBound(Millis time) {
        std::size_t index = lastBlock();
        if (index > 0) {
            const auto isBefore = [time](const Block& each) { return each.back().*kTime < time; };
            index = static_cast<std::size_t>(std::ranges::partition_point(*m_earlier, isBefore) - m_earlier->begin());
        }
        const Block& found = block(index);
        return at(index, static_cast<std::size_t>(std::ranges::lower_bound(found, time, {}, kTime) - found.begin()));
    }

    Iterator insert(Iterator before, const Entry& entry) {
        Block& target = block(before.m_block);
        const std::ptrdiff_t position = before.m_entry - target.data();
        target.insert(target.begin() + position, entry);
        if (target.size() <= kBlockEntries)
            return at(before.m_block, static_cast<std::size_t>(position));
        Block firstHalf(target.begin(), target.begin() + kBlockEntries / 2);
        target.erase(target.begin(), target.begin() + kBlockEntries / 2);
        if (!m_earlier)
            m_earlier = std::make_unique<std::vector<Block>>();
        m_earlier->insert(m_earlier->begin() + static_cast<std::ptrdiff_t>(before.m_block), std::move(firstHalf));
        return lowerBound(entry.*kTime);
    }

    /// Returns the one that followed it.
    Iterator erase(Iterator place) {
        Block& target = block(place.m_block);
        const std::ptrdiff_t position = place.m_entry - target.data();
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

    void eraseBefore(Iterator place) {
        if (place == end()) {
            m_earlier = nullptr;
            m_last.clear();
            return;
        }
        Block& target = block(place.m_block);
        target.erase(target.begin(), target.begin() + (place.m_entry - target.data()));
        if (place.m_block > 0)
            m_earlier->erase(m_earlier->begin(), m_earlier->begin() + static_cast<std::ptrdiff_t>(place.m_block));
    }

private:
    /// Never empty, unless it is the only one.
    using Block = std::vector<Entry>;
    static constexpr std::size_t kBlockEntries = 256;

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
        place.m_entry = block(index).data() + position;
        place.m_blockEnd = block(index).data() + block(index).size();
        return place;
    }

    // All blocks but the last. Most keys have none, so a pointer saves memory.
    std::unique_ptr<std::vector<Block>> m_earlier;
    Block m_last;
};

} // namespace wmlab
