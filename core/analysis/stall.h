#pragma once

#include "core/analysis/findings.h"

namespace wmlab {

/// Who holds results up, with no choices yet. Takes at most one run. Throws Cancelled.
std::vector<Finding> findHolds(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop);

/// Those that stall the job, worst first. A stream that merely ends, with its last windows waiting for inputs that
/// still speak, has not stalled.
std::vector<Finding> findStalls(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop);
/// The worst of them, from any stage's run.
std::optional<Finding> stallOf(const Run& run, const std::stop_token& stop = {});

} // namespace wmlab
