#pragma once

#include <chrono>
#include <ctime>
#include <utility>

namespace wmlab {

/// Measures the processor time that this thread spends in slow laps, so that a busy or suspended machine costs a
/// script nothing. That clock is a system call, so it is read only for a while after the wall clock saw a slow lap.
class SlowWorkMeter {
public:
    void start() {
        if (m_lapsToTime > 0)
            m_processor = processorTime();
        m_wall = std::chrono::steady_clock::now();
    }

    /// The time since the last lap or the start, or 0 if that was not slow.
    std::chrono::nanoseconds lap() {
        const auto now = std::chrono::steady_clock::now();
        const bool seemsSlow = now - std::exchange(m_wall, now) > kSlow;
        const bool wasTimed = m_lapsToTime > 0;
        if (!seemsSlow && !wasTimed)
            return {};
        m_lapsToTime = seemsSlow ? kLapsTimed : m_lapsToTime - 1;
        const std::chrono::nanoseconds before = std::exchange(m_processor, processorTime());
        // Where that call is itself slow, as under Wine, it must not make the next lap seem so.
        m_wall = std::chrono::steady_clock::now();
        // On Windows that clock moves in steps of many milliseconds, so alone it would call some quick laps slow.
        const bool isSlow = wasTimed && seemsSlow && m_processor - before > kSlow;
        return isSlow ? m_processor - before : std::chrono::nanoseconds();
    }

private:
    /// A lap has at most a hundred instructions, and ordinary ones take a microsecond or two in all.
    static constexpr std::chrono::microseconds kSlow{50};
    static constexpr int kLapsTimed = 1000;

    static std::chrono::nanoseconds processorTime() {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    }

    std::chrono::steady_clock::time_point m_wall;
    std::chrono::nanoseconds m_processor{};
    int m_lapsToTime = 0;
};

} // namespace wmlab
