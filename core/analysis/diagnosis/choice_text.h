#pragma once

#include "core/analysis/diagnosis/findings.h"

#include <QString>

namespace wmlab {

/// One row of the table in which choices stand side by side.
struct ChoiceText {
    /// `Idleness 5 s`.
    QString label;
    QString results;
    QString dropped;
    QString wait;
    /// Sentences: the figures that get better, and what is paid for them.
    QString gain;
    QString cost;
    /// The Java or the SQL that makes it.
    QString code;
};

/// A row with only its label and figures. The cause decides which figures those are.
ChoiceText figuresOf(const QString& label, const Summary& summary, Cause cause);
ChoiceText describeChoice(const Scenario& scenario, const Finding& finding, const Choice& choice);

} // namespace wmlab
