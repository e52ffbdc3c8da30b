#pragma once

#include "core/engine/sources/min_tree.h"

namespace wmlab {

/// Chooses the split that a source subtask reads next. With a `batch` size, it reads up to that many records of one
/// split, and then moves to the next. Without one, it follows the order of the input.
class SplitChooser {
public:
    SplitChooser(std::size_t splits, std::optional<int> batch) : m_nextRows(splits), m_batch(batch) {}

    /// The input row of the split's next record, whether or not it has arrived. kMaxWatermark if none may be read.
    void setNextRow(std::size_t split, Millis row) { m_nextRows.set(split, row); }
    Millis nextRow(std::size_t split) const { return m_nextRows[split]; }

    /// `arrived` is the number of input rows that have arrived.
    bool canRead(Millis arrived) const { return m_nextRows.min() < arrived; }

    /// Only if canRead().
    std::size_t choose(Millis arrived) const {
        if (!m_batch)
            return *m_nextRows.indexOfMin();
        if (m_current && m_readInBatch < *m_batch && m_nextRows[*m_current] < arrived)
            return *m_current;
        const std::optional<std::size_t> later = m_nextRows.firstBelow(arrived, m_current ? *m_current + 1 : 0);
        return later ? *later : *m_nextRows.firstBelow(arrived, 0);
    }

    /// Starts a new batch, unless the split's batch is in progress.
    void turnTo(std::size_t split) {
        if (m_current != split || m_readInBatch >= m_batch.value_or(0))
            m_readInBatch = 0;
        m_current = split;
    }
    void noteRead(Millis count) { m_readInBatch += count; }

    // choose() stays with the current split for at most this many records, and only for rows before this one.
    Millis remainingInBatch() const { return m_batch ? *m_batch - m_readInBatch : kMaxWatermark; }
    Millis firstRowOfOtherSplits() const { return m_batch ? kMaxWatermark : m_nextRows.minBesides(*m_current); }

private:
    MinTree m_nextRows;
    std::optional<int> m_batch;
    std::optional<std::size_t> m_current;
    Millis m_readInBatch = 0;
};

} // namespace wmlab
