#pragma once

#include "core/base/time.h"

#include <algorithm>
#include <queue>

namespace wmlab {

/// Decides when generators get onPeriodicEmit(). Flink calls every generator at every watermark interval. This calls
/// only those that can change something, so that simulating a long time without input costs nothing.
class EmitTimer {
public:
    EmitTimer(Millis start, Millis interval)
        : m_start(start), m_interval(interval), m_nextPeriodicEmit(interval > 0 ? start + interval : kMaxWatermark) {}

    /// Returns the new generator's id. Ids count up from 0.
    std::uint32_t addGenerator() {
        m_generators.emplace_back();
        return static_cast<std::uint32_t>(m_generators.size() - 1);
    }

    /// Includes the generator in the next periodic emit.
    void markDue(std::uint32_t id) {
        if (!m_generators[id].isDue)
            m_due.push_back(id);
        m_generators[id].isDue = true;
    }
    /// Includes the generator in the first periodic emit after `time`, unless its timer is already set earlier.
    void markDueAfter(std::uint32_t id, Millis time) {
        if (time < m_generators[id].timer)
            setTimer(id, std::max(m_nextPeriodicEmit, firstTickAfter(time, m_start, m_interval)));
    }
    /// Has the generator called at `time`, unless its timer is already set to an earlier time.
    void setTimer(std::uint32_t id, Millis time) {
        if (time < m_generators[id].timer) {
            m_generators[id].timer = time;
            m_timers.emplace(time, id);
        }
    }

    Millis nextPeriodicEmit() const { return m_nextPeriodicEmit; }
    /// When a generator will next be called if no record comes, or kMaxWatermark.
    Millis nextCall() const { return m_due.empty() ? firstTimer() : nextEmitOrTimer(); }
    Millis nextEmitOrTimer() const { return std::min(m_nextPeriodicEmit, firstTimer()); }

    /// Advances to nextCall() and returns it, with the generators to call in `ids`, in ascending order. If that time is
    /// after `until`, it advances only to `until`, and `ids` is empty.
    Millis advance(Millis until, std::vector<std::uint32_t>& ids) {
        const Millis time = nextCall();
        if (const Millis skipped = std::min(time - 1, until); m_nextPeriodicEmit <= skipped)
            m_nextPeriodicEmit = firstTickAfter(skipped, m_start, m_interval);
        ids.clear();
        if (time > until)
            return until;
        if (time == m_nextPeriodicEmit) {
            ids.swap(m_due);
            m_nextPeriodicEmit += m_interval;
        }
        for (; firstTimer() == time; m_timers.pop()) {
            // A timer that was moved earlier leaves its old entry in the queue.
            if (const std::uint32_t id = m_timers.top().second; m_generators[id].timer == time) {
                m_generators[id].timer = kMaxWatermark;
                if (!m_generators[id].isDue)
                    ids.push_back(id);
            }
        }
        for (const std::uint32_t id : ids)
            m_generators[id].isDue = false;
        std::ranges::sort(ids);
        return time;
    }

private:
    struct GeneratorState {
        Millis timer = kMaxWatermark;
        bool isDue = false;
    };
    using Entry = std::pair<Millis, std::uint32_t>;

    Millis firstTimer() const { return m_timers.empty() ? kMaxWatermark : m_timers.top().first; }

    Millis m_start;
    Millis m_interval;
    Millis m_nextPeriodicEmit;
    std::vector<GeneratorState> m_generators;
    std::vector<std::uint32_t> m_due;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_timers;
};

} // namespace wmlab
