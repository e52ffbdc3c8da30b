#pragma once

#include "app/views/hit_map.h"
#include "app/views/view_state.h"

class QPainter;

namespace wmlab {

/// The whiteboard picture at the playhead: event time across, windows as buckets, the watermark sweeping right.
void paintNumberLine(QPainter& painter, const Run& run, const ViewState& state, const Moment& moment, HitMap& hits);

} // namespace wmlab
