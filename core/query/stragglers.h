#pragma once

#include "core/query/lanes.h"

#include <QString>

namespace wmlab {

/// The first `most` of `lanes` by how far their watermarks are behind at that time. Idle ones hold nobody up, and so
/// come last.
std::vector<Lane> furthestBehind(const Run& run, std::span<const Lane> lanes, Millis at, std::size_t most);

/// Arrivals may count from 0 while timestamps are dates, and a usual lag of fifty years says nothing.
inline bool areOtherClocks(Millis usualLag) {
    return usualLag > 10 * kDay || usualLag < -10 * kDay;
}

/// What a watermark is behind: the clock or, where arrivals are on another, the highest watermark of any lane.
Millis leadAt(const Run& run, Millis at);

/// `2 h`, `8 h ahead`, or the word for a watermark that has not come.
QString behindText(Millis lead, Millis watermark);

} // namespace wmlab
