#pragma once

#include "core/base/time.h"

#include <optional>

namespace wmlab {

/// Limits a source subtask to `rate` records a second, spread evenly over the milliseconds. Seconds count from `start`.
class RateLimiter {
public:
    RateLimiter(std::optional<int> rate, Millis start) : m_rate(rate), m_start(start) {}

    /// How many more records may be read in this millisecond.
    Millis remainingAt(Millis now) const {
        if (!m_rate)
            return kMaxWatermark;
        if (now == m_lastReadAt)
            return m_remaining;
        return allowedBefore(phaseOf(now) + 1) - allowedBefore(phaseOf(now));
    }

    void noteRead(Millis now, Millis count) {
        m_remaining = remainingAt(now) - count;
        m_lastReadAt = now;
    }

    /// The first millisecond after `now` in which a record may be read. Only if there is a rate.
    Millis nextReadAfter(Millis now) const {
        const Millis nextRecord = allowedBefore(phaseOf(now) + 1) + 1;
        const Millis nextPhase = (nextRecord * kSecond + *m_rate - 1) / *m_rate - 1;
        return now + (nextPhase - phaseOf(now));
    }

private:
    /// The millisecond within its second.
    Millis phaseOf(Millis time) const { return floorMod(time % kSecond - m_start % kSecond, kSecond); }
    Millis allowedBefore(Millis phase) const { return phase * *m_rate / kSecond; }

    std::optional<int> m_rate;
    Millis m_start;
    Millis m_lastReadAt = kMinWatermark;
    Millis m_remaining = 0;
};

} // namespace wmlab
