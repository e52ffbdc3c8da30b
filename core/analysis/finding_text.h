#pragma once

#include "core/analysis/findings.h"

#include <QStringList>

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

/// A finding in the user's language. All is plain text.
struct FindingText {
    QString title;
    QStringList sentences;
    /// Of the table's columns. Where state is the matter, its peak and the catch-up stand in for results and wait.
    ChoiceText headings;
    ChoiceText asItIs;
    /// As the finding's own, one for one.
    std::vector<ChoiceText> choices;
    std::vector<ChoiceText> rejected;
    /// The code of the fix, or that which mends a cause that is no setting. May be empty.
    QString code;
    /// As in Explanation.
    QStringList exact;
};

FindingText describe(const Run& run, const Finding& finding);

/// Sentences on what is no fault, and often surprises: events kept behind the watermark, results that only the end
/// brought.
QStringList notesOn(const Run& run, const Summary& summary);

} // namespace wmlab
