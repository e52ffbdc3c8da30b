#pragma once

#include "core/query/lanes.h"

#include <QString>

namespace wmlab {

/// The `most` lanes with the lowest watermarks at that time, lowest first. Idle lanes hold nothing back, and come last.
std::vector<Lane> furthestBehind(const Run& run, std::span<const Lane> lanes, Millis at, std::size_t most);

/// Whether arrivals and timestamps cannot be compared, as when arrivals count from 0 and timestamps are dates.
inline bool areDifferentClocks(Millis usualLag) {
    return usualLag > 10 * kDay || usualLag < -10 * kDay;
}

/// The time that a watermark's lag is measured from. That is `at` itself or, if arrivals and timestamps cannot be
/// compared, the highest watermark of any lane.
Millis lagReferenceAt(const Run& run, Millis at);

/// `2 h`, `8 h ahead`, or the word for a watermark that has not come.
QString watermarkLagText(Millis reference, Millis watermark);

} // namespace wmlab
