#include "core/engine/sources/watermark_assigner.h"

#include <algorithm>
#include <utility>

namespace wmlab {
namespace {

Millis tickPeriod(Millis interval, Millis timeout) {
    const auto [shorter, longer] = std::minmax(interval, timeout);
    return std::max<Millis>(1, shorter == 0 ? longer : 5 * shorter < longer ? shorter : shorter / 5);
}

} // namespace

WatermarkAssigner::WatermarkAssigner(const Settings& settings, const Strategy& strategy)
    : m_start(settings.start), m_delay(strategy.delay), m_interval(settings.interval),
      m_timeout(strategy.idleness.value_or(0)), m_period(tickPeriod(m_interval, m_timeout)), m_lastEventAt(m_start) {}

void WatermarkAssigner::beforeEvent(WatermarkOutput& output) {
    if (std::exchange(m_idle, false))
        output.markActive();
}

void WatermarkAssigner::afterEvent(WatermarkOutput& output) {
    if (m_candidate - m_sent > m_interval)
        send(output);
}

void WatermarkAssigner::onTick(Millis now, WatermarkOutput& output) {
    if (m_interval > 0 && firstTickAfter(now - 1, m_start, sendPeriod()) == now)
        send(output);
    if (now >= idleAt()) {
        m_idle = true;
        output.markIdle();
    }
}

Millis WatermarkAssigner::nextTick(Millis now) const {
    return std::min(idleAt(), m_candidate > m_sent ? firstTickAfter(now, m_start, sendPeriod()) : kMaxWatermark);
}

/// The stopwatch starts on the first tick after an event.
Millis WatermarkAssigner::idleAt() const {
    return m_timeout == 0 || m_idle ? kMaxWatermark
                                    : firstTickAfter(m_lastEventAt, m_start, m_period) + wholeTicks(m_timeout);
}

void WatermarkAssigner::send(WatermarkOutput& output) {
    // Sending does not make it active, so what it sends while idle is lost.
    if (std::exchange(m_sent, m_candidate) < m_candidate && !m_idle)
        output.emitWatermark(m_candidate);
}

} // namespace wmlab
