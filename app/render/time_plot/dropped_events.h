#pragma once

#include "app/render/time_plot/edge_markers.h"

namespace wmlab {

/// Where the dropped events go. None is thinned away: each lies under a cross, a red dot, a bar or an edge marker.
struct DroppedEvents {
    /// Above this many in sight they are a crowd, in which crosses are small and only for those that stand apart.
    static constexpr std::size_t kCrowd = 300;
    static constexpr double kCrossRadiusInCrowd = 3;

    /// One for each cross or dot.
    std::vector<HitMap::Spot> spots;
    std::vector<QPointF> crosses;
    std::vector<QRect> dots;
    /// Bars that stand for whole blocks of them, each with its first record.
    std::vector<std::pair<QRect, std::uint32_t>> bars;
    std::vector<EdgeMarkers::Marker> offPlot;
};

DroppedEvents readDropped(const Scene& scene);

} // namespace wmlab
