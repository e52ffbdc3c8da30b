#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace wmlab {

/// Rows in each chunk of a Column. Columns of one length therefore break at the same rows.
inline constexpr std::size_t kChunkRows = std::size_t{1} << 14;

/// A growing array whose copies share their chunks until one of them writes.
///
/// A copy of ten million values costs some 600 pointers, so undo steps and other threads hold whole snapshots.
/// Any number of threads may read or copy one Column; a thread that writes needs a copy of its own.
template <typename T>
class Column {
public:
    Column() = default;
    ~Column() = default;
    Column(const Column& other) : m_chunks(other.m_chunks), m_size(other.m_size), m_generation(++other.m_generation) {}
    Column(Column&& other) noexcept { swap(other); }
    Column& operator=(Column other) noexcept {
        swap(other);
        return *this;
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    const T& operator[](std::size_t row) const { return m_chunks[row / kChunkRows].values[row % kChunkRows]; }
    const T& back() const { return (*this)[m_size - 1]; }

    /// Starts to fetch a row that will be read soon, if there is such a row. GCC drops any call of a function that only
    /// prefetches, so this one is inlined, and must not be wrapped in another.
    [[gnu::always_inline]] void prefetch(std::size_t row) const {
        if (row < m_size)
            __builtin_prefetch(&(*this)[row]);
    }

    /// The values from `from` that lie together in memory, at most up to `to`. For tight loops.
    std::span<const T> span(std::size_t from, std::size_t to) const {
        return {&(*this)[from], std::min(to - from, kChunkRows - from % kChunkRows)};
    }

    /// The reference holds until this Column next grows or is copied.
    T& edit(std::size_t row) {
        Chunk& chunk = m_chunks[row / kChunkRows];
        if (!isOurs(chunk))
            reallocate(row / kChunkRows, chunk.capacity);
        return chunk.values[row % kChunkRows];
    }

    void push(T value) {
        const std::size_t used = m_size % kChunkRows;
        if (used == 0 || used == m_chunks.back().capacity || !isOurs(m_chunks.back())) [[unlikely]] {
            grow(1).front() = std::move(value);
            return;
        }
        m_chunks.back().values[used] = std::move(value);
        ++m_size;
    }

    /// Takes memory for the next kChunkRows rows, of which one must then be pushed. The last chunk must be full.
    void addChunk(std::shared_ptr<T[]> values) { m_chunks.push_back({std::move(values), kChunkRows, m_generation}); }

    /// Drops the rows from `size` on.
    void truncate(std::size_t size) {
        m_size = size;
        m_chunks.resize((size + kChunkRows - 1) / kChunkRows);
    }

    /// Frees the chunks that lie wholly before `row`, which must not be read again.
    void forgetBefore(std::size_t row) {
        for (std::size_t index = row / kChunkRows; index > 0 && m_chunks[index - 1].values; --index)
            m_chunks[index - 1] = {};
    }

    /// Adds up to `count` rows, as many as fit in one chunk, for the caller to fill.
    std::span<T> grow(std::size_t count) {
        const std::size_t index = m_size / kChunkRows;
        const std::size_t used = m_size % kChunkRows;
        count = std::min(count, kChunkRows - used);
        if (index == m_chunks.size())
            m_chunks.emplace_back();
        if (used + count > m_chunks[index].capacity) {
            // The first chunk doubles, since most columns stay tiny.
            reallocate(index, index > 0 ? kChunkRows : std::min(kChunkRows, std::max(2 * used, used + count + 3)));
        }
        T* first = &edit(m_size);
        m_size += count;
        return {first, count};
    }

    /// The number of leading rows that satisfy `before`, which must hold for a prefix only.
    template <typename Predicate>
    std::size_t partitionPoint(Predicate before, std::size_t low = 0, std::size_t high = SIZE_MAX) const {
        for (high = std::min(high, m_size); low < high;) {
            const std::size_t middle = low + (high - low) / 2;
            if (before((*this)[middle]))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    /// As partitionPoint(), but quicker for an answer that lies at `low` or not far after it.
    template <typename Predicate>
    std::size_t partitionPointNear(Predicate before, std::size_t low) const {
        std::size_t stride = 1;
        for (; low + stride <= m_size && before((*this)[low + stride - 1]); stride *= 2)
            low += stride;
        return partitionPoint(before, low, low + stride - 1);
    }

    /// Whether both have the rows from `from` to `to`, and alike. Quick between a Column and its descendants, since
    /// shared chunks are not read.
    bool sameRows(const Column& other, std::size_t from, std::size_t to) const {
        if (to > m_size || to > other.m_size)
            return false;
        while (from < to) {
            const auto ours = span(from, to);
            const auto theirs = other.span(from, to);
            if (ours.data() != theirs.data() && !std::equal(ours.begin(), ours.end(), theirs.begin()))
                return false;
            from += ours.size();
        }
        return true;
    }

    bool startsWith(const Column& prefix) const { return sameRows(prefix, 0, prefix.m_size); }

    bool operator==(const Column& other) const { return m_size == other.m_size && startsWith(other); }

private:
    struct Chunk {
        std::shared_ptr<T[]> values;
        std::size_t capacity = 0;
        std::uint64_t generation = 0;
    };

    bool isOurs(const Chunk& chunk) const { return chunk.generation == m_generation.load(std::memory_order_relaxed); }

    void reallocate(std::size_t index, std::size_t capacity) {
        Chunk& chunk = m_chunks[index];
        std::shared_ptr<T[]> values(new T[capacity]);
        std::copy_n(chunk.values.get(), std::min(m_size - index * kChunkRows, chunk.capacity), values.get());
        chunk = {std::move(values), capacity, m_generation.load(std::memory_order_relaxed)};
    }

    void swap(Column& other) noexcept {
        m_chunks.swap(other.m_chunks);
        std::swap(m_size, other.m_size);
        m_generation = other.m_generation.exchange(m_generation);
    }

    std::vector<Chunk> m_chunks;
    std::size_t m_size = 0;
    // Only chunks made in the current generation are ours alone. A copy starts a new one on both sides.
    mutable std::atomic<std::uint64_t> m_generation = 0;
};

} // namespace wmlab
