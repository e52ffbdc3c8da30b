#pragma once

#include "core/analysis/diagnosis/problem_text.h"

namespace wmlab {

/// The text of the cause `other-stream`, around a sentence on what is wrong with that stream.
ProblemText otherStreamText(const Wording& words, int stream, const QString& observation);

} // namespace wmlab
