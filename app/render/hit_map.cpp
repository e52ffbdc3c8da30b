#include "app/render/hit_map.h"

namespace wmlab {

void HitMap::clear() {
    m_spots.clear();
    m_areas.clear();
}

void HitMap::addLine(const QLineF& line, double reach, Item what) {
    if (line.isNull())
        return;
    const QLineF normal = line.normalVector().unitVector();
    const QPointF aside = (normal.p2() - normal.p1()) * reach;
    addArea(QPolygonF({line.p1() + aside, line.p2() + aside, line.p2() - aside, line.p1() - aside}), what);
}

Item HitMap::at(QPointF point, double reach) const {
    Item nearest;
    double best = reach * reach;
    for (const Spot& spot : m_spots) {
        const double distance = QPointF::dotProduct(spot.centre - point, spot.centre - point);
        const double score = spot.urgent ? distance - reach * reach / 2 : distance;
        if (distance <= reach * reach && score <= best) {
            best = score;
            nearest = spot.what;
        }
    }
    for (auto area = m_areas.rbegin(); !nearest && area != m_areas.rend(); ++area) {
        if (area->polygon.containsPoint(point, Qt::OddEvenFill))
            nearest = area->what;
    }
    return nearest;
}

std::optional<QPointF> HitMap::placeOf(Item what) const {
    for (const Spot& spot : m_spots) {
        if (spot.what == what)
            return spot.centre;
    }
    for (const Area& area : m_areas) {
        if (area.what == what)
            return area.polygon.boundingRect().center();
    }
    return std::nullopt;
}

} // namespace wmlab
