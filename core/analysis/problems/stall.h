#pragma once

#include "core/analysis/diagnosis/findings.h"

namespace wmlab {

/// Finds the inputs that hold results back. The findings have no choices yet. Takes at most one run. Throws Cancelled.
std::vector<Finding> findHolds(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop);

/// The holds that stall the job, worst first. A stream that merely ends, with its last windows waiting for inputs that
/// still speak, has not stalled.
std::vector<Finding> findStalls(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop);
/// The worst stall, whichever stage the run shows.
std::optional<Finding> stallOf(const Run& run, const std::stop_token& stop = {});

} // namespace wmlab
