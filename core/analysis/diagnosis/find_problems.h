#pragma once

#include "core/analysis/diagnosis/problem.h"

#include <stop_token>

namespace wmlab {

// These look at the whole job, whichever operator the run shows. They throw Cancelled.

/// What is wrong with the job, most harmful first. It runs no fixes, so some of the problems are not yet confirmed.
Problems findProblems(const Run& run, const std::stop_token& stop = {});
/// As findProblems(), and then each proposal is run.
Problems findProblemsAndFixes(const Run& run, const std::stop_token& stop = {});
/// The worst problem that stalls the job by holding the watermark, or null.
std::shared_ptr<Problem> worstStall(const Run& run, const std::stop_token& stop = {});

} // namespace wmlab
