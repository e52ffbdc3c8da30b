#pragma once

#include <QColor>
#include <QRect>

#include <span>

class QPainter;

namespace wmlab {

/// Fills whole-pixel rectangles. It is for thousands of small ones, on which a painter's set-up for each costs many
/// times what its pixels do.
void fastFillRects(QPainter& painter, std::span<const QRect> rects, const QColor& colour);

} // namespace wmlab
