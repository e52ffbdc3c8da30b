#pragma once

#include "core/model/event_log.h"

#include <QRectF>

namespace wmlab {

struct Scene;

/// A record that is being dragged.
struct Ghost {
    Record from;
    Record to;
    /// The strip of the lane that it is being sent to. Empty while it is over the plot.
    QRectF lane;
};

/// A hollow mark where it was, and a dashed line from there.
void drawGhost(const Scene& scene, const Ghost& ghost);
/// Writes the dragged record's exact times on the axes. The horizontal one's labels begin at `axisTop`.
void drawGhostTimes(const Scene& scene, const Ghost& ghost, double axisTop);

} // namespace wmlab
