#pragma once

#include "core/base/time.h"

#include <algorithm>
#include <span>

namespace wmlab {

/// Producers' clocks differ by less than this without being wrong.
inline constexpr Millis kUsualClockSkew = kMinute;

/// The one test for a timestamp from the future: at least half of the timestamps that follow it are far below it. After
/// a real pause, time would go on from there.
inline bool isFromTheFuture(Millis timestamp, std::span<const Millis> following, Millis tolerance = kUsualClockSkew) {
    const auto isFarBelow = [&](Millis later) { return saturatedDifference(timestamp, later) > tolerance; };
    return !following.empty() && 2 * std::ranges::count_if(following, isFarBelow) >= std::ssize(following);
}

} // namespace wmlab
