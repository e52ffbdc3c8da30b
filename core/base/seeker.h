#pragma once

#include "core/base/column.h"

namespace wmlab {

/// Finds one partition point of a column after another. Each search starts a step as long as the last one ahead, so
/// even steps read a few neighbouring rows, however long they are.
class Seeker {
public:
    explicit Seeker(std::size_t row = 0) : m_row(row) {}

    std::size_t row() const { return m_row; }

    /// The number of leading rows that satisfy `before`, which must hold for all before row().
    template <typename T, typename Predicate>
    std::size_t seek(const Column<T>& column, Predicate before) {
        const std::size_t from = m_row;
        std::size_t guess = std::min(from + m_step, column.size());
        if (guess < column.size() && before(column[guess])) {
            m_row = column.partitionPointNear(before, guess + 1);
        } else {
            std::size_t back = 1;
            for (; guess - from >= back && !before(column[guess - back]); back *= 2)
                guess -= back;
            m_row = column.partitionPoint(before, guess - from >= back ? guess - back + 1 : from, guess);
        }
        m_step = m_row - from;
        column.prefetch(m_row + 3 * m_step);
        return m_row;
    }

private:
    std::size_t m_row;
    std::size_t m_step = 0;
};

} // namespace wmlab
