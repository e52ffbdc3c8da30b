#pragma once

#include "core/base/limits.h"
#include "core/engine/sources/script.h"

#include <utility>

namespace wmlab {

/// Flink's WatermarkGenerator for any strategy, with WatermarksWithIdleness around it.
/// One concrete class, so that the work for each event is a comparison and no virtual call.
class Generator {
public:
    /// Keeps references to `strategy` and `script`, which is null for the built-in kinds.
    Generator(const Strategy& strategy, Api api, Millis firstTick, Script* script)
        : m_strategy(&strategy), m_script(script), m_distance(strategy.effectiveDelay(api)), m_quietSince(firstTick),
          m_instance(script != nullptr ? script->load() : 0), m_periodic(strategy.isPeriodic()),
          m_emitsOnEvent(strategy.isPunctuated() || script != nullptr), m_emitsOnRiseOnly(api == Api::Sql) {}

    /// Starts the idleness stopwatch, for a partition that is discovered while the job runs.
    void startAt(Millis firstTick) { m_quietSince = firstTick; }

    /// Notes an event's timestamp. If emitsOnEvent(), the caller must then call onEvent() too.
    void observe(Millis timestamp) {
        m_maxTimestamp = std::max(m_maxTimestamp, timestamp);
        m_sawEvent = true;
    }
    bool emitsOnEvent() const { return m_emitsOnEvent; }

    void onEvent(const ScriptEvent& event, WatermarkOutput& output) {
        if (m_script != nullptr)
            m_script->onEvent(m_instance, event, output);
        else if (m_emitsOnRiseOnly ? std::exchange(m_emittedFor, m_maxTimestamp) < m_maxTimestamp
                                   : !m_strategy->key || *m_strategy->key == event.key)
            output.emitWatermark(event.timestamp - m_distance);
    }

    void onPeriodicEmit(Millis now, Millis interval, WatermarkOutput& output) {
        if (std::exchange(m_sawEvent, false)) {
            // Flink starts its stopwatch on the next tick. Saying so now lets that tick be skipped.
            m_quietSince = now + interval;
            m_saidIdle = false;
        } else if (hasTimedOut(now)) {
            if (!std::exchange(m_saidIdle, true))
                output.markIdle();
            return;
        }
        if (m_script != nullptr)
            m_script->onPeriodicEmit(m_instance, output);
        else if (m_periodic)
            output.emitWatermark(m_maxTimestamp == kMinWatermark ? kMinWatermark : m_maxTimestamp - m_distance);
    }

    /// If no record comes, the first tick after this time is the next that can change anything.
    std::optional<Millis> sleepsUntil(Millis now) const {
        if (m_saidIdle)
            return std::nullopt;
        if (m_script != nullptr)
            return now;
        if (!m_strategy->idleness || m_quietSince > limits::kTime + limits::kDuration)
            return std::nullopt;
        if (isPaused() && !hasTimedOut(m_pausedAt))
            return std::nullopt;
        return m_quietSince + *m_strategy->idleness;
    }

    /// The stopwatch of idleness stands still while alignment has paused its input.
    bool isPaused() const { return m_pausedAt != kMaxWatermark; }
    void pause(Millis now) { m_pausedAt = now; }
    void resume(Millis now) {
        const Millis since = std::max(std::exchange(m_pausedAt, kMaxWatermark), m_quietSince);
        m_quietSince += since < now ? now - since : 0;
    }

private:
    bool hasTimedOut(Millis now) const {
        return m_strategy->idleness && std::min(now, m_pausedAt) - *m_strategy->idleness > m_quietSince;
    }

    const Strategy* m_strategy;
    Script* m_script;
    Millis m_distance;
    Millis m_maxTimestamp = kMinWatermark;
    Millis m_emittedFor = kMinWatermark;
    Millis m_quietSince;
    Millis m_pausedAt = kMaxWatermark;
    int m_instance;
    bool m_periodic;
    bool m_emitsOnEvent;
    bool m_emitsOnRiseOnly;
    bool m_sawEvent = false;
    bool m_saidIdle = false;
};

} // namespace wmlab
