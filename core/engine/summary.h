#pragma once

#include "core/engine/run.h"

namespace wmlab {

/// A stage's counts once everything up to and including some time has happened. Found by search, not by counting.
struct Tally {
    std::size_t records = 0;
    std::size_t events = 0;
    std::size_t late = 0;
    /// In a join, its pairs.
    std::size_t fired = 0;
    /// Keyed windows that have opened, whatever became of them.
    std::size_t windows = 0;
    /// Keyed windows that have neither fired, early firings aside, nor closed; timers still set; or the rows that a
    /// join holds.
    std::size_t open = 0;
    /// All that is in state: the open ones, and the windows that have fired and are not yet closed.
    std::size_t held = 0;
};

Tally tallyAt(const Run& run, Millis at);

/// The figures of `wmlab run --format json`.
struct Summary {
    std::size_t events = 0;
    std::size_t skipped = 0;
    std::size_t outOfOrder = 0;
    std::uint64_t maxLag = 0;
    std::size_t behind = 0;
    std::size_t late = 0;
    std::size_t fired = 0;
    std::size_t open = 0;
    std::optional<double> meanWait;
    /// The mean wait that people are shown. Unlike `meanWait`, it ignores events with a wrong clock. A timer waits from
    /// when it was set, and a pair from the later of its rows.
    std::optional<double> robustWait;
    Millis watermark = kMinWatermark;
    /// The most windows, timers and rows held at once. For several stages it is the sum of each one's.
    std::size_t peakState = 0;
    // Records that were read again after a restart, and records that still wait at the end.
    std::size_t readAgain = 0;
    std::size_t unread = 0;
    /// From the start until the last record that had to wait was read.
    std::optional<Millis> catchUp;

    bool operator==(const Summary&) const = default;
};

/// Of the whole job: the events that it read, and the sums over its stages. Reads every timestamp and result.
/// `skipped` is left for the caller, who read the input.
Summary summarize(const Run& run);
/// Of the run's own stage alone.
Summary summarizeStage(const Run& run);

} // namespace wmlab
