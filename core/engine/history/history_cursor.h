#pragma once

#include "core/engine/run.h"

namespace wmlab {

/// A position in a stage's history: the numbers of records, steps and results that come before it. It moves through
/// them in the order in which Flink processes them.
struct HistoryCursor {
    std::size_t records = 0;
    std::size_t steps = 0;
    std::size_t results = 0;

    /// Just after everything up to and including `at`.
    static HistoryCursor after(const Run& run, Millis at);

    // These return the record, step or result that they moved over, or no item at the end.
    Item next(const Run& run);
    Item previous(const Run& run);
};

} // namespace wmlab
