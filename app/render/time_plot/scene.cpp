#include "app/render/time_plot/scene.h"

#include <cmath>

namespace wmlab {

bool Scene::standsOut(const Lane& lane) const {
    return (lanes.size() <= kFewLanes && !axes.isLogarithmic) || holderAt(run, playhead) == lane ||
           (selection.kind == Item::Kind::Record && laneOf(run, selection.index) == lane);
}

void Scene::drawLine(const QLineF& line, const QColor& colour, double width, bool dashed) const {
    const std::optional<QLineF> part = axes.clipped(line);
    if (!part)
        return;
    if (colour.alphaF() > 0.3F)
        labels.avoid(*part, width);
    // Vertical and horizontal lines are filled rectangles, which are sharper and faster than a wide pen.
    const bool straight = part->dx() == 0 || part->dy() == 0;
    painter.setRenderHint(QPainter::Antialiasing, !straight);
    if (straight && !dashed) {
        const double whole = std::max(1.0, std::round(width));
        const QRectF rect = QRectF(part->p1(), part->p2()).normalized().translated(-whole / 2, -whole / 2);
        painter.fillRect(QRectF(std::round(rect.left()), std::round(rect.top()),
                                std::round(rect.right()) - std::round(rect.left()) + whole,
                                std::round(rect.bottom()) - std::round(rect.top()) + whole),
                         colour);
        return;
    }
    QPen pen(colour, width, Qt::SolidLine, Qt::FlatCap);
    if (dashed)
        pen.setDashPattern({3, 2.5});
    painter.setPen(pen);
    painter.drawLine(*part);
}

} // namespace wmlab
