#include "core/engine/sources/watermark_assigner.h"

namespace wmlab {
namespace {

/// Flink's calculateProcessingTimeTimerInterval.
Millis timerPeriod(Millis interval, Millis idleTimeout) {
    const auto [shorter, longer] = std::minmax(interval, idleTimeout);
    if (shorter == 0)
        return std::max<Millis>(longer, 1);
    return 5 * shorter < longer ? shorter : std::max<Millis>(shorter / 5, 1);
}

} // namespace

WatermarkAssigner::WatermarkAssigner(const Settings& settings, const Strategy& strategy)
    : m_start(settings.start), m_delay(strategy.delay), m_interval(settings.interval),
      m_idleTimeout(strategy.idleness.value_or(0)), m_timerPeriod(timerPeriod(m_interval, m_idleTimeout)),
      m_lastEventAt(m_start) {}

void WatermarkAssigner::beforeForwarding(WatermarkOutput& output) {
    if (m_idle)
        output.markActive();
    m_idle = false;
}

void WatermarkAssigner::afterForwarding(WatermarkOutput& output) {
    if (mustEmitAtOnce())
        advanceWatermark(output);
}

void WatermarkAssigner::onTimer(Millis now, WatermarkOutput& output) {
    if (m_interval > 0 && nextEmitAfter(now - 1) == now)
        advanceWatermark(output);
    if (now >= idleAt()) {
        m_idle = true;
        output.markIdle();
    }
}

Millis WatermarkAssigner::nextTimer(Millis now) const {
    return std::min(idleAt(), hasUnsentWatermark() ? nextEmitAfter(now) : kMaxWatermark);
}

Millis WatermarkAssigner::idleAt() const {
    if (m_idleTimeout == 0 || m_idle)
        return kMaxWatermark;
    // The timeout is counted from the first time that the timer runs after an event.
    return firstTickAfter(m_lastEventAt, m_start, m_timerPeriod) + roundUpToTimer(m_idleTimeout);
}

void WatermarkAssigner::advanceWatermark(WatermarkOutput& output) {
    // Emitting does not make the operator active, so a watermark that it emits while idle is lost.
    if (hasUnsentWatermark() && !m_idle)
        output.emitWatermark(m_currentWatermark);
    m_lastWatermark = m_currentWatermark;
}

} // namespace wmlab
