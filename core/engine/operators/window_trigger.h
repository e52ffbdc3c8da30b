#pragma once

#include "core/engine/cache/local_aggregation.h"
#include "core/engine/operators/timer_queue.h"
#include "core/engine/operators/window_recorder.h"

namespace wmlab {

/// Flink's EventTimeTrigger, CountTrigger and ContinuousEventTimeTrigger, with PurgingTrigger around any of them.
/// Windows are named by their index in the history.
class WindowTrigger {
public:
    /// `restores`: the job restores a checkpoint. The watermark then no longer tells which windows have fired, so even
    /// the default trigger keeps state.
    WindowTrigger(const Trigger& trigger, bool restores)
        : m_trigger(trigger), m_isStateless(trigger.isDefault() && !restores) {}

    /// If true, onElement() may be skipped for a window whose end is still ahead.
    bool isStateless() const { return m_isStateless; }

    // These two return whether the window fires.
    bool onElement(const LiveWindow& window, const Element& element, Millis watermark, TimerQueue& timers);
    bool onTimer(const LiveWindow& window, Millis time, Millis watermark);

    void onMerge(std::uint32_t index, std::span<const LiveWindow> parts, TimerQueue& timers);
    /// The time of the window's first timer, or kMaxWatermark.
    Millis nextTimer(std::uint32_t index, const Window& window) const;
    /// Returns the result of a firing. There is none if the window was purged and has had no event since.
    std::optional<Contents> fire(const LiveWindow& window);
    /// Only for a window whose end is still ahead.
    bool hasFiredEarly(std::uint32_t index) const { return !isStateless() && m_states[index].hasFired; }

    void snapshotState() { m_saved = m_states; }
    void initializeState(std::span<const std::uint32_t> copies, TimerQueue& timers);

private:
    struct State {
        /// The events since the window last fired.
        Contents sincePurge{0, 0};
        std::int64_t counted = 0;
        /// The continuous trigger's next time, which stays set after its timer has run at the window's end.
        Millis next = kMaxWatermark;
        bool hasNextTimer = false;
        bool hasEndTimer = false;
        bool hasFired = false;
    };

    State& stateOf(std::uint32_t index);

    Trigger m_trigger;
    bool m_isStateless;
    /// By window. The default trigger needs none.
    std::vector<State> m_states;
    std::vector<State> m_saved;
};

} // namespace wmlab
