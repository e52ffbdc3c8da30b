#pragma once

#include "app/render/time_plot/cells.h"
#include "app/render/time_plot/scene.h"

namespace wmlab {

/// Records above or below the plot. One marker at the edge stands for all in its place.
class EdgeMarkers {
public:
    struct Marker {
        QPointF place;
        std::size_t row;
    };

    explicit EdgeMarkers(const Scene& scene)
        : m_frame(&scene.frame), m_inset(5 * scene.theme.scale),
          m_taken(scene.frame.area, static_cast<int>(2 * m_inset)) {}

    QPointF heldAtEdge(QPointF place) const {
        const QRectF& area = m_frame->area;
        return m_frame->isInSight(place)
                   ? place
                   : QPointF(place.x(), std::clamp(place.y(), area.top() + m_inset, area.bottom() - m_inset));
    }

    void add(QPointF place, std::size_t row) {
        if (std::exchange(m_taken[m_taken.cellOf(heldAtEdge(place))], 1) == 0)
            m_markers.push_back({place, row});
    }

    const std::vector<Marker>& markers() const { return m_markers; }

private:
    const Frame* m_frame;
    double m_inset;
    Cells<char> m_taken;
    std::vector<Marker> m_markers;
};

} // namespace wmlab
