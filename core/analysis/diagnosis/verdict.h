#pragma once

#include "core/analysis/diagnosis/finding_text.h"
#include "core/analysis/diagnosis/trials.h"
#include "core/analysis/lateness/lateness.h"
#include "core/sql/left_out.h"

namespace wmlab {

/// What is said of a whole run. The window, `wmlab explain` and the report all show this.
struct Verdict {
    /// If a part matters, there are only findings about the sources, and they have no figures.
    LeftOut leftOut;
    Summary summary;
    std::vector<Finding> findings;
    /// One for each finding.
    std::vector<FindingText> texts;
    std::optional<LateMarker> marker;
    std::vector<Trial> trials;
    /// What to say if there are no findings: that, and the guesses that it rests on.
    QStringList allClear;
    QStringList notes;
    /// What was taken for granted, apart from what `trials` says.
    QStringList assumptions;
};

/// `chosen` is as for assumptionsOf. Throws Cancelled.
Verdict verdictOn(const Run& run, const QStringList& chosen = {}, const std::stop_token& stop = {});

} // namespace wmlab
