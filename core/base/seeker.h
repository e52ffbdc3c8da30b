#pragma once

#include "core/base/column.h"

namespace wmlab {

/// Does a series of searches in one column, each further on than the last. It first guesses that it will move as far
/// as it did last time, so evenly spaced searches read only a few rows each.
class Seeker {
public:
    explicit Seeker(std::size_t row = 0) : m_row(row) {}

    std::size_t row() const { return m_row; }

    /// Like Column::partitionPoint(). `before` must be true for all rows before row().
    template <typename T, typename Predicate>
    std::size_t seek(const Column<T>& column, Predicate before) {
        const std::size_t from = m_row;
        std::size_t guess = std::min(from + m_lastMove, column.size());
        if (guess < column.size() && before(column[guess])) {
            m_row = column.partitionPointNear(before, guess + 1);
        } else {
            std::size_t back = 1;
            for (; guess - from >= back && !before(column[guess - back]); back *= 2)
                guess -= back;
            m_row = column.partitionPoint(before, guess - from >= back ? guess - back + 1 : from, guess);
        }
        m_lastMove = m_row - from;
        return m_row;
    }

private:
    std::size_t m_row;
    std::size_t m_lastMove = 0;
};

} // namespace wmlab
