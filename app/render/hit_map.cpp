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
        const double score = spot.isPreferred ? distance - reach * reach / 2 : distance;
        if (distance <= reach * reach && score <= best) {
            best = score;
            nearest = spot.what;
        }
    }
    if (nearest)
        return nearest;
    const auto contains = [point](const Area& area) { return area.polygon.containsPoint(point, Qt::OddEvenFill); };
    const auto area = std::find_if(m_areas.rbegin(), m_areas.rend(), contains);
    return area != m_areas.rend() ? area->what : Item();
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
