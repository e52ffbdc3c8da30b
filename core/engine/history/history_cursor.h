#pragma once

#include "core/engine/run.h"

namespace wmlab {

/// A place in a stage's history, as the number of each kind that lie before it. Walks them in Flink's order.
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
