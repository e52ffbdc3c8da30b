#pragma once

#include "core/engine/sources/watermark_output.h"
#include "core/model/settings.h"

#include <algorithm>

namespace wmlab {

/// SQL's WatermarkAssignerOperator, which follows a source that generates no watermarks. It has its own timer.
class WatermarkAssigner {
public:
    WatermarkAssigner(const Settings& settings, const Strategy& strategy);

    /// Returns whether the event may change the output or nextTimer(). If so, the caller must call beforeForwarding(),
    /// forward the event, and call afterForwarding().
    bool onEvent(Millis now, Millis timestamp) {
        const bool hadUnsent = hasUnsentWatermark();
        m_lastEventAt = now;
        m_currentWatermark = std::max(m_currentWatermark, timestamp - m_delay);
        return m_idle || hasUnsentWatermark() != hadUnsent || mustEmitAtOnce();
    }
    void beforeForwarding(WatermarkOutput& output);
    void afterForwarding(WatermarkOutput& output);

    void onTimer(Millis now, WatermarkOutput& output);
    /// If no event comes, the first time after `now` at which its timer changes anything; or kMaxWatermark.
    Millis nextTimer(Millis now) const;

private:
    bool hasUnsentWatermark() const { return m_currentWatermark > m_lastWatermark; }
    bool mustEmitAtOnce() const { return m_currentWatermark - m_lastWatermark > m_interval; }
    Millis roundUpToTimer(Millis duration) const {
        return (duration + m_timerPeriod - 1) / m_timerPeriod * m_timerPeriod;
    }
    Millis nextEmitAfter(Millis time) const { return firstTickAfter(time, m_start, roundUpToTimer(m_interval)); }
    Millis idleAt() const;
    void advanceWatermark(WatermarkOutput& output);

    Millis m_start;
    Millis m_delay;
    Millis m_interval;
    /// 0 for none.
    Millis m_idleTimeout;
    Millis m_timerPeriod;
    Millis m_lastEventAt;
    // In Flink both start at 0, and not at MIN.
    Millis m_currentWatermark = 0;
    Millis m_lastWatermark = 0;
    bool m_idle = false;
};

} // namespace wmlab
