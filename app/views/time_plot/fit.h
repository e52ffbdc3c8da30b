#pragma once

#include "core/engine/run.h"

namespace wmlab {

struct Fit {
    /// The values that the vertical axis should span.
    TimeWindow shown;
    /// Values outside these are outliers, and were left out so as not to flatten the plot.
    TimeWindow usual;
    Millis median;
};

/// Fits the vertical axis of the Timeline, or of the Lag view, to what happens from `from` to `to` on the clock.
/// It reads a bounded sample.
Fit fitValues(const Run& run, bool lag, Millis from, Millis to);

/// Whether the recording is so long that its timeline is a mere diagonal.
bool readsBetterAsLag(const Scenario& scenario);

} // namespace wmlab
