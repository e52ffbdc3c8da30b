#pragma once

#include "core/analysis/diagnosis/doubts.h"
#include "core/analysis/lateness/lateness.h"
#include "core/sql/left_out.h"

namespace wmlab {

/// What is said of a whole run. The window, `wmlab explain` and the report all show this.
struct Diagnosis {
    /// If a part matters, there are only problems at the sources, and they have no figures.
    LeftOut leftOut;
    Summary summary;
    Problems problems;
    /// One for each problem.
    std::vector<ProblemText> texts;
    std::optional<LateMarker> marker;
    std::vector<Doubt> doubts;
    /// What to say if there are no problems.
    QStringList allClear;
    /// What is no problem, but often surprises.
    QStringList notes;
    QStringList assumptions;
};

/// `chosen` is as for assumptionsOf. Throws Cancelled.
Diagnosis diagnose(const Run& run, const QStringList& chosen = {}, const std::stop_token& stop = {});

} // namespace wmlab
