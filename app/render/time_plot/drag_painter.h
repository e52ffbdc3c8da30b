#pragma once

#include "app/render/time_plot/scene.h"

namespace wmlab {

/// A record that is being dragged.
struct DraggedRecord {
    Record from;
    Record to;
    /// The strip of the lane that it is being sent to. Empty while it is over the plot.
    QRectF lane;
};

/// A hollow mark where it was, and a dashed line from there.
void drawDragOrigin(const Scene& scene, const DraggedRecord& dragged);
/// Writes the dragged record's exact times on the axes. The horizontal one's labels begin at `axisTop`.
void drawDragTimes(const Scene& scene, const DraggedRecord& dragged, double axisTop);

/// The rectangle that the user drags to measure, with a tag beside the mouse that gives its width and height as
/// durations.
void drawMeasure(QPainter& painter, const ViewState& state, const PlotAxes& axes, QPointF from, QPointF mouse);

} // namespace wmlab
