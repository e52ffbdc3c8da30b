#pragma once

#include "core/analysis/diagnosis/examination.h"

namespace wmlab {

/// Runs the proposals of each problem and keeps the results as its fixes. Removes problems that are not confirmed.
void testFixes(Examination& examination);

/// Idleness timeouts for the stream that are well inside a silence of that length.
Proposals proposeIdleness(const Examination& examination, const Settings& from, int stream, Millis silence);
/// The likeliest of those, for an input that may be silent for the whole run.
Settings withUsualIdleness(const Examination& examination, const Settings& from, int stream);
/// An idleness timeout that the stream's busiest input does not reach in its ordinary pauses.
Millis usualTimeout(const Examination& examination, int stream);
/// Round watermark delays that cover the input's usual disorder: one narrowly, and one amply.
std::array<Millis, 2> likelyDelays(const Examination& examination);
/// Lengthens each run so that it can read the whole input.
Proposals withTimeToRead(const Examination& examination, Proposals proposals);

} // namespace wmlab
