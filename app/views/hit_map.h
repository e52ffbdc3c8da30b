#pragma once

#include "app/document/selection.h"

#include <QPolygonF>

#include <vector>

namespace wmlab {

/// What the last frame drew where, so that the mouse finds exactly what the eye sees.
class HitMap {
public:
    void clear();

    /// A mark. An `urgent` one wins over ordinary marks that lie a little nearer.
    void addSpot(QPointF centre, Selection what, bool urgent = false) { m_spots.push_back({centre, what, urgent}); }
    /// Of the areas that hold a point, the last added wins. Marks win over areas.
    void addArea(QPolygonF area, Selection what) { m_areas.push_back({std::move(area), what}); }

    Selection at(QPointF point, double reach) const;
    /// A point at which at() finds `what`, if it was drawn.
    std::optional<QPointF> placeOf(Selection what) const;

private:
    struct Spot {
        QPointF centre;
        Selection what;
        bool urgent;
    };
    struct Area {
        QPolygonF polygon;
        Selection what;
    };

    std::vector<Spot> m_spots;
    std::vector<Area> m_areas;
};

} // namespace wmlab
