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

/// The number of rows in each chunk of a Column. All columns are therefore split at the same rows.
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

    /// The values from row `from` to the end of its chunk, or to row `to` if that comes first. For fast loops.
    std::span<const T> span(std::size_t from, std::size_t to) const {
        return {&(*this)[from], std::min(to - from, kChunkRows - from % kChunkRows)};
    }

    /// The reference is valid until this Column next grows or is copied.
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

    /// Drops the rows from `size` on.
    void truncate(std::size_t size) {
        m_size = size;
        m_chunks.resize((size + kChunkRows - 1) / kChunkRows);
    }

    /// Frees the chunks that end before `row`. The rows before `row` must not be read again.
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

    /// Like std::partition_point: the number of leading rows for which `before` is true.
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

    /// Like partitionPoint(), but faster if the answer is `low` or a little more.
    template <typename Predicate>
    std::size_t partitionPointNear(Predicate before, std::size_t low) const {
        std::size_t stride = 1;
        for (; low + stride <= m_size && before((*this)[low + stride - 1]); stride *= 2)
            low += stride;
        return partitionPoint(before, low, low + stride - 1);
    }

    /// Whether both columns have the rows from `from` to `to`, with equal values. This is fast for a Column and its
    /// copies, because shared chunks are not read.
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
    // A chunk may be written only if it was made in the current generation; older ones may be shared. Copying a Column
    // starts a new generation in both the original and the copy.
    mutable std::atomic<std::uint64_t> m_generation = 0;
};

/// For a sorted column of row numbers: how many are below `row`.
inline std::size_t countRowsBefore(const Column<std::uint32_t>& rows, std::size_t row) {
    return rows.partitionPoint([row](std::uint32_t each) { return each < row; });
}

/// For a sorted column of row numbers: whether `row` is among them.
inline bool containsRow(const Column<std::uint32_t>& rows, std::size_t row) {
    const std::size_t index = countRowsBefore(rows, row);
    return index < rows.size() && rows[index] == row;
}

} // namespace wmlab
