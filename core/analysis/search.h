#pragma once

#include "core/engine/run.h"

#include <numeric>

namespace wmlab {

/// How many runs like this one take about a third of a second. It counts work and not time, so that answers repeat.
std::size_t affordableRuns(const Run& run);

/// A value in (fails, holds] that satisfies `test` while the one below it does not: the least, if `test` is monotone.
template <typename Test>
Millis bisect(Millis fails, Millis holds, Test test) {
    while (fails + 1 < holds) {
        const Millis middle = std::midpoint(fails, holds);
        (test(middle) ? holds : fails) = middle;
    }
    return holds;
}

/// The same where `guess` holds and is usually the answer, which one more test then proves.
template <typename Test>
Millis bisectFromGuess(Millis fails, Millis guess, Test test) {
    return guess - 1 > fails && test(guess - 1) ? bisect(fails, guess - 1, test) : guess;
}

} // namespace wmlab
