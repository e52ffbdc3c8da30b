#pragma once

#include "core/engine/sources/watermark_output.h"
#include "core/model/settings.h"

namespace wmlab {

/// SQL's WatermarkAssignerOperator, which follows a source that makes no watermarks. It has ticks of its own.
class WatermarkAssigner {
public:
    WatermarkAssigner(const Settings& settings, const Strategy& strategy);

    /// Takes an event. If it returns false, the caller must call beforeEvent(), pass the event on, and call
    /// afterEvent().
    bool observe(Millis at, Millis timestamp) {
        const bool hadUnsent = m_candidate > m_sent;
        m_lastEventAt = at;
        m_candidate = std::max(m_candidate, timestamp - m_delay);
        return !m_idle && hadUnsent == (m_candidate > m_sent) && m_candidate - m_sent <= m_interval;
    }
    void beforeEvent(WatermarkOutput& output);
    void afterEvent(WatermarkOutput& output);

    void onTick(Millis now, WatermarkOutput& output);
    /// If no event comes, the first tick after `now` that changes anything; or kMaxWatermark.
    Millis nextTick(Millis now) const;

    /// The time between the ticks on which it sends.
    Millis sendPeriod() const { return wholeTicks(m_interval); }

private:
    Millis wholeTicks(Millis duration) const { return (duration + m_period - 1) / m_period * m_period; }
    Millis idleAt() const;
    void send(WatermarkOutput& output);

    Millis m_start;
    Millis m_delay;
    Millis m_interval;
    /// 0 for none.
    Millis m_timeout;
    Millis m_period;
    Millis m_lastEventAt;
    // Both start at 0, and not at MIN.
    Millis m_candidate = 0;
    Millis m_sent = 0;
    bool m_idle = false;
};

} // namespace wmlab
