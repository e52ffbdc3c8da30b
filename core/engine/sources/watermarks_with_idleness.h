#pragma once

#include "core/base/limits.h"
#include "core/engine/sources/generators.h"

namespace wmlab {

/// Flink's WatermarksWithIdleness: wraps a generator, and marks its output idle if no event comes for `timeout`.
class WatermarksWithIdleness final : public WatermarkGenerator {
public:
    WatermarksWithIdleness(std::unique_ptr<WatermarkGenerator> generator, Millis timeout, Millis interval)
        : m_generator(std::move(generator)), m_timeout(timeout), m_interval(interval) {}

    void onEvent(const SourceRecord& event, WatermarkOutput& output) override {
        m_generator->onEvent(event, output);
        m_sawEvent = true;
    }

    void onPeriodicEmit(Millis now, WatermarkOutput& output) override {
        if (m_sawEvent) {
            // Flink starts its timer at the next periodic emit. Setting that time now lets us skip that emit.
            startTimerAt(now + m_interval);
            m_sawEvent = false;
            m_isIdle = false;
        }
        if (!hasTimedOut(now)) {
            m_generator->onPeriodicEmit(now, output);
        } else if (!m_isIdle) {
            m_isIdle = true;
            output.markIdle();
        }
    }

    bool emitsOnEvent() const override { return m_generator->emitsOnEvent(); }

    Millis unchangedUntil(Millis now) const override {
        if (m_isIdle)
            return kMaxWatermark;
        const bool neverStarts = m_timerStart > limits::kTime + limits::kDuration;
        const bool isPausedBeforeTimeout = m_pausedAt != kMaxWatermark && !hasTimedOut(m_pausedAt);
        const Millis timeout = neverStarts || isPausedBeforeTimeout ? kMaxWatermark : m_timerStart + m_timeout;
        return std::min(timeout, m_generator->unchangedUntil(now));
    }

    void startTimerAt(Millis time) { m_timerStart = time; }

    /// The timer does not run while watermark alignment has paused the input.
    void setPaused(bool paused, Millis now) {
        const Millis stoppedAt = std::max(m_pausedAt, m_timerStart);
        if (!paused && stoppedAt < now)
            m_timerStart += now - stoppedAt;
        m_pausedAt = paused ? now : kMaxWatermark;
    }

private:
    bool hasTimedOut(Millis now) const { return std::min(now, m_pausedAt) - m_timeout > m_timerStart; }

    std::unique_ptr<WatermarkGenerator> m_generator;
    Millis m_timeout;
    Millis m_interval;
    Millis m_timerStart = kMaxWatermark;
    Millis m_pausedAt = kMaxWatermark;
    bool m_sawEvent = false;
    bool m_isIdle = false;
};

} // namespace wmlab
