#pragma once

#include "core/engine/run.h"

namespace wmlab {

/// One thing that the keyed operator saw or did.
struct Happening {
    enum class Kind { Record, Step, Result };

    Kind kind;
    /// Into the input, the steps or the results.
    std::size_t index;
    Millis at;
};

/// A place in the operator's history, as the number of each kind that lie before it. Walks them in Flink's order.
struct HistoryCursor {
    std::size_t records = 0;
    std::size_t steps = 0;
    std::size_t results = 0;

    /// Just after everything up to and including `at`.
    static HistoryCursor after(const Run& run, Millis at);

    // These return the happening that they moved over, or nothing at the end.
    std::optional<Happening> next(const Run& run);
    std::optional<Happening> previous(const Run& run);
};

} // namespace wmlab
