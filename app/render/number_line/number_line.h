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
    /// The watermark's line and its tag.
    std::array<QRectF, 2> sweep;
};

/// The whiteboard picture at the playhead: event time across, windows as buckets, the watermark sweeping right. It fits
/// the axis to the run, unless `held` gives one to keep during a drag.
NumberLinePlaces paintNumberLine(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment,
                                 HitMap& hits, const std::optional<TimeAxis>& held = {});

} // namespace wmlab
