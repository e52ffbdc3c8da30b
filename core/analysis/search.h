#pragma once

#include "core/engine/run.h"

#include <numeric>
#include <stop_token>

namespace wmlab {

/// How many runs like this one take about a third of a second. It counts work and not time, so that answers repeat.
std::size_t affordableRuns(const Run& run);

/// The run under other settings. Nothing if they do not fit the input, or their run fails. Throws Cancelled.
std::optional<Run> tryRerun(const Run& run, const Settings& changed, const std::stop_token& stop);

/// The same for another scenario.
std::optional<Run> trySimulate(const Scenario& scenario, const std::stop_token& stop);

/// A value in (fails, holds] that satisfies `test` while the one below it does not: the least, if `test` is monotone.
template <typename Test>
Millis bisect(Millis fails, Millis holds, Test test) {
    while (fails + 1 < holds) {
        const Millis middle = std::midpoint(fails, holds);
        (test(middle) ? holds : fails) = middle;
    }
    return holds;
}

/// As bisect(), where `guess` passes the test and is usually the answer, which one more test then proves.
template <typename Test>
Millis bisectFromGuess(Millis fails, Millis guess, Test test) {
    return guess - 1 > fails && test(guess - 1) ? bisect(fails, guess - 1, test) : guess;
}

} // namespace wmlab
