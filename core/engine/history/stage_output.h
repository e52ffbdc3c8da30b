#pragma once

#include "core/engine/history/stage_history.h"
#include "core/model/scenario.h"

namespace wmlab {

/// Appends a stage's results and the watermarks that it forwarded to `output`, the next stage's input. It skips those
/// that `output` already has.
void appendStageOutput(const Scenario& scenario, std::size_t stage, const StageInput& input,
                       const StageHistory& history, StageInput& output);

/// A match of the first stage, as a record for the next stage.
Record recordOf(const Scenario& scenario, const StageInput& input, const Match& match);

/// SQL's window operators save their watermark in a checkpoint. This raises the steps after a restore to that
/// watermark.
void restoreWatermarks(Column<WatermarkStep>& steps);

} // namespace wmlab
