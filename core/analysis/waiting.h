#pragma once

#include "core/analysis/explanations.h"
#include "core/analysis/inputs.h"

namespace wmlab {

/// An unfired event-time window or timer at some moment.
struct Waiting {
    /// Into the run's windows.
    std::uint32_t window = kNone;
    Millis at = 0;
    /// As they stood then: a session may grow later.
    TimeWindow bounds;
    Millis needs = 0;
    /// Lowest first. If every input is idle, the idle ones.
    std::vector<Holder> heldBy;
};

/// False under processing time or a count trigger.
bool waitsForWatermarks(const Run& run);
/// How far the lowest watermark is from firing it, if the source itself sent that and no strategy adds to it.
std::optional<Millis> sourceShortBy(const Run& run, const Waiting& waiting);

/// Of the windows unfired at `at`, the one that ends first.
std::optional<Waiting> firstWaiting(const Run& run, Millis at);
/// Nothing unless the window is open and unfired at `at`, and waits for a watermark.
std::optional<Waiting> waitingOf(const Run& run, std::uint32_t window, Millis at);

/// What it needs and what holds it back. core/analysis/firing_events.h finds the events that would fire it.
Explanation explainWaiting(const Run& run, const Waiting& waiting);
/// Any window as it stands at `at`: not yet open, waiting, absorbed, fired or closed.
Explanation explainWindow(const Run& run, std::uint32_t index, Millis at);

} // namespace wmlab
