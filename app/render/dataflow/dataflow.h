#pragma once

#include "app/render/hit_map.h"
#include "app/render/view_state.h"

class QPainter;

namespace wmlab {

/// The job at the playhead as boxes and edges: records go to one subtask, and watermarks to all.
void paintDataflow(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment, HitMap& hits);

} // namespace wmlab
