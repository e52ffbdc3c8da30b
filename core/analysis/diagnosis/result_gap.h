#pragma once

#include "core/analysis/explain/waiting.h"

namespace wmlab {

/// A job has failed if events came in this many windows since its last result. A healthy job needs two or three.
inline constexpr std::size_t kManyWindows = 10;

/// The events that an operator took after its last result. Results that only the end of the input fired do not count.
struct ResultGap {
    /// By the rule that docs/explanations.md gives for `wmlab check`.
    bool isTooLong;
    /// There was no result at all.
    bool isWholeInput;
    std::size_t firstRow;
    std::size_t events;
    /// How far the largest timestamp rose in it.
    Millis eventTimeGained;
    /// The time between two results of a healthy job.
    Millis period;
    /// What would have been the next result.
    std::optional<Waiting> waiting;
};

ResultGap gapAfterLastResult(const Run& run);

} // namespace wmlab
