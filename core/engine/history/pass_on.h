#pragma once

#include "core/engine/history/stage_history.h"
#include "core/model/scenario.h"

namespace wmlab {

/// Adds to `output` what it lacks of a stage's results, and of the steps that the stage passed on after them.
void passOn(const Scenario& scenario, std::size_t stage, const Flow& input, const StageHistory& history, Flow& output);

/// One of the first stage's pairs, as the next stage takes it.
Record recordOf(const Scenario& scenario, const Flow& input, const Pair& pair);

/// SQL's window operators save their watermark in a checkpoint. This raises the steps after a restore to that
/// watermark.
void restoreWatermarks(Column<InputStep>& steps);

} // namespace wmlab
