#pragma once

#include "app/document/selection.h"
#include "app/views/hit_map.h"
#include "app/views/label_placer.h"
#include "app/views/time_plot/frame.h"
#include "core/io/time_text.h"
#include "core/query/lanes.h"

namespace wmlab {

/// What the parts of one frame of the Timeline or Lag view draw from, and draw to.
struct Scene {
    QPainter& painter;
    const Theme& theme;
    /// The device is SVG or PDF, and must get no images.
    bool vector;
    const Run& run;
    const TimeText& text;
    const Frame& frame;
    Millis playhead;
    bool showsFuture;
    std::optional<KeyId> key;
    Selection selection;
    /// The lanes that have room to be shown.
    const std::vector<Lane>& lanes;
    /// Off the plot, only events beyond these values of the vertical axis get an edge marker, and dropped ones.
    TimeWindow usual;
    LabelPlacer& labels;
    HitMap& hits;

    /// The last time that is both in sight and not after the playhead.
    Millis lastShown() const { return std::min(playhead, frame.lastAt()); }
    /// Draws a line, which labels then keep clear of. It is cut to the area.
    void drawLine(const QLineF& line, const QColor& colour, double width, bool dashed = false) const;
    /// One call for thousands of rectangles spares the painter's set-up for each.
    void fill(const std::vector<QRect>& rects, const QColor& colour) const;
};

void drawWindows(const Scene& scene);
void drawWatermarks(const Scene& scene);
/// One more staircase of an operator's watermark, such as another run's.
void drawStaircase(const Scene& scene, const Column<InputStep>& steps, const QColor& colour, double width);
/// `drawLines` is called once: above events that are mere density, and below those that have marks.
void drawEvents(const Scene& scene, const std::function<void()>& drawLines);
/// Below the plot, each `height` tall. They are read from the run while `drawPlot` is at work.
void drawLanes(const Scene& scene, double top, double height, const std::function<void()>& drawPlot);

} // namespace wmlab
