#pragma once

#include "app/render/time_plot/edge_markers.h"

namespace wmlab {

/// Where the dropped events are drawn. They are never sampled: each lies under a cross, a red dot, a bar or an edge
/// marker.
struct DroppedEvents {
    /// If more than this are visible, only those with few neighbours get a cross, and the crosses are small.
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
