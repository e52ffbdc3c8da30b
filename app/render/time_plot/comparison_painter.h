#pragma once

#include "app/render/time_plot/scene.h"
#include "app/render/view_state.h"

namespace wmlab {

/// The other run's watermark, to be drawn under the present one.
LineReader comparedWatermarkLine(const Scene& scene, const ComparedRuns& compared);
/// A diamond around each event whose result differs.
void drawChangedEvents(const Scene& scene, const ComparedRuns& compared);
/// What those two mean, for the legend. Empty while nothing is compared.
QString comparisonNote(const ViewState& state);

} // namespace wmlab
