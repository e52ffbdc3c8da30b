#pragma once

#include "core/engine/item.h"

#include <QPolygonF>

#include <vector>

namespace wmlab {

/// What the last frame drew where, so that the mouse finds exactly what the eye sees.
class HitMap {
public:
    void clear();

    /// A mark. An `urgent` one wins over ordinary marks that lie a little nearer.
    void addSpot(QPointF centre, Item what, bool urgent = false) { m_spots.push_back({centre, what, urgent}); }
    /// Of the areas that hold a point, the last added wins. Marks win over areas.
    void addArea(QPolygonF area, Item what) { m_areas.push_back({std::move(area), what}); }

    Item at(QPointF point, double reach) const;
    /// A point at which at() finds `what`, if it was drawn.
    std::optional<QPointF> placeOf(Item what) const;

private:
    struct Spot {
        QPointF centre;
        Item what;
        bool urgent;
    };
    struct Area {
        QPolygonF polygon;
        Item what;
    };

    std::vector<Spot> m_spots;
    std::vector<Area> m_areas;
};

} // namespace wmlab
