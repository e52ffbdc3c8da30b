#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace wmlab {

/// A time or a duration in whole milliseconds.
using Millis = std::int64_t;

/// Flink's MIN: no watermark yet.
inline constexpr Millis kMinWatermark = std::numeric_limits<Millis>::min();
/// Flink's MAX: the input has ended.
inline constexpr Millis kMaxWatermark = std::numeric_limits<Millis>::max();

inline constexpr Millis kSecond = 1000;
inline constexpr Millis kMinute = 60 * kSecond;
inline constexpr Millis kHour = 60 * kMinute;
inline constexpr Millis kDay = 24 * kHour;

/// The remainder in [0, divisor), for negative times too.
constexpr Millis floorMod(Millis value, Millis divisor) {
    const Millis remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

/// For a timer that ticks at `start + k × interval`: its first tick after `moment`. The interval must be above 0.
constexpr Millis firstTickAfter(Millis moment, Millis start, Millis interval) {
    // The remainders are taken separately, because `moment - start` may overflow.
    return moment + interval - floorMod(floorMod(moment, interval) - floorMod(start, interval), interval);
}

/// `a - b`, clamped to the range of Millis. Two valid times can be 2^63 apart, which would overflow.
constexpr Millis saturatedDifference(Millis a, Millis b) {
    if (b < 0 && a > kMaxWatermark + b)
        return kMaxWatermark;
    if (b > 0 && a < kMinWatermark + b)
        return kMinWatermark;
    return a - b;
}

/// `[start, end)`.
struct TimeWindow {
    Millis start = 0;
    Millis end = 0;

    auto operator<=>(const TimeWindow&) const = default;
};

} // namespace wmlab
