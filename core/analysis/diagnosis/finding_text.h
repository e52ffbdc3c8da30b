#pragma once

#include "core/analysis/diagnosis/choice_text.h"

#include <QStringList>

namespace wmlab {

/// A finding in the user's language. All is plain text.
struct FindingText {
    QString title;
    QStringList sentences;
    /// The table's headings. For a finding about state, its peak and the catch-up time stand in for results and wait.
    ChoiceText headings;
    ChoiceText asItIs;
    /// One for each of Finding::choices, and of Finding::rejected.
    std::vector<ChoiceText> choices;
    std::vector<ChoiceText> rejected;
    /// The code of the fix, or that which mends a cause that is no setting. May be empty.
    QString code;
    /// The exact values of the durations that the sentences round.
    QStringList exact;
};

FindingText describe(const Run& run, const Finding& finding);

/// Sentences on what is no fault, and often surprises: events kept behind the watermark, results that only the end
/// brought.
QStringList notesOn(const Run& run, const Summary& summary);

} // namespace wmlab
