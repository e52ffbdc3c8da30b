#pragma once

#include <QRect>

#include <algorithm>
#include <vector>

namespace wmlab {

/// A grid of square cells over a part of a picture. A point outside it belongs to the nearest cell.
template <typename Cell>
class Cells {
public:
    Cells(const QRectF& area, int size)
        : m_origin(area.topLeft().toPoint()), m_size(size), m_perPixel(1.0 / size),
          m_columns(static_cast<int>(area.width()) / size + 1), m_rows(static_cast<int>(area.height()) / size + 1),
          m_cells(static_cast<std::size_t>(m_columns) * static_cast<std::size_t>(m_rows)) {}

    QPoint cellOf(QPointF point) const {
        return {std::clamp(static_cast<int>((point.x() - m_origin.x()) * m_perPixel), 0, m_columns - 1),
                std::clamp(static_cast<int>((point.y() - m_origin.y()) * m_perPixel), 0, m_rows - 1)};
    }
    Cell& operator[](QPoint cell) { return m_cells.begin()[std::ptrdiff_t{cell.y()} * m_columns + cell.x()]; }
    const Cell& operator[](QPoint cell) const {
        return m_cells.begin()[std::ptrdiff_t{cell.y()} * m_columns + cell.x()];
    }
    QRect rectOf(QPoint cell) const { return {m_origin + cell * m_size, QSize(m_size, m_size)}; }

private:
    QPoint m_origin;
    int m_size;
    double m_perPixel;
    int m_columns;
    int m_rows;
    std::vector<Cell> m_cells;
};

} // namespace wmlab
