#pragma once

#include "app/render/cells.h"
#include "app/render/time_plot/scene.h"

namespace wmlab {

/// Records above or below the plot. One marker at the edge stands for all that would share its place.
class EdgeMarkers {
public:
    struct Marker {
        QPointF place;
        std::size_t row;
    };

    explicit EdgeMarkers(const Scene& scene)
        : m_axes(&scene.axes), m_inset(5 * scene.theme.scale), m_taken(scene.axes.area, static_cast<int>(2 * m_inset)) {
    }

    QPointF movedToEdge(QPointF place) const {
        const QRectF& area = m_axes->area;
        return m_axes->containsY(place)
                   ? place
                   : QPointF(place.x(), std::clamp(place.y(), area.top() + m_inset, area.bottom() - m_inset));
    }

    void add(QPointF place, std::size_t row) {
        char& isTaken = m_taken[m_taken.cellOf(movedToEdge(place))];
        if (isTaken == 0)
            m_markers.push_back({place, row});
        isTaken = 1;
    }

    const std::vector<Marker>& markers() const { return m_markers; }

private:
    const PlotAxes* m_axes;
    double m_inset;
    Cells<char> m_taken;
    std::vector<Marker> m_markers;
};

} // namespace wmlab
