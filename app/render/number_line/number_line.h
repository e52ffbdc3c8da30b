#pragma once

#include "app/render/hit_map.h"
#include "app/render/ticks.h"
#include "app/render/view_state.h"

class QPainter;

namespace wmlab {

/// Where a picture of the Number line put things.
struct NumberLinePlaces {
    TimeAxis axis;
    double millisPerPixel = 1;
    /// The watermark's line and its tag, by which it can be dragged.
    std::array<QRectF, 2> handles;
};

/// The run at the playhead, as a teacher draws it: an axis of event time, windows as buckets, and the watermark as a
/// line that moves right. It fits the axis to the run, unless `fixedAxis` gives one to keep during a drag.
NumberLinePlaces paintNumberLine(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment,
                                 HitMap& hits, const std::optional<TimeAxis>& fixedAxis = {});

} // namespace wmlab
