#include "core/engine/operators/window_trigger.h"

namespace wmlab {

WindowTrigger::State& WindowTrigger::stateOf(std::uint32_t index) {
    if (index >= m_states.size())
        m_states.resize(index + std::size_t{1});
    return m_states[index];
}

bool WindowTrigger::onElement(const LiveWindow& window, const Element& element, Millis watermark, TimerQueue& timers) {
    const bool hasPassed = window.end - 1 <= watermark;
    if (isStateless())
        return hasPassed;
    State& state = stateOf(window.index);
    state.sincePurge.add({1, element.sum});
    switch (m_trigger.kind) {
    case TriggerKind::EventTime: state.hasEndTimer = state.hasEndTimer || !hasPassed; break;
    case TriggerKind::Count:
        ++state.counted;
        if (state.counted < m_trigger.count)
            return false;
        state.counted = 0;
        return true;
    case TriggerKind::ContinuousEventTime:
        if (hasPassed)
            break;
        state.hasEndTimer = true;
        if (state.next == kMaxWatermark) {
            // Flink uses Java's %, which is negative for a negative time, as it is in C++.
            state.next = std::min(element.time - element.time % m_trigger.every + m_trigger.every, window.end - 1);
            state.hasNextTimer = true;
            timers.push({state.next, window.index});
        }
        break;
    }
    return hasPassed;
}

bool WindowTrigger::onTimer(const LiveWindow& window, Millis time, Millis watermark) {
    if (isStateless())
        return time == window.end - 1;
    State& state = stateOf(window.index);
    if (m_trigger.kind != TriggerKind::ContinuousEventTime) {
        const bool fires = time == window.end - 1 && state.hasEndTimer;
        state.hasEndTimer = state.hasEndTimer && !fires;
        return fires;
    }
    if (time >= window.end - 1) {
        const bool wasSet = state.hasEndTimer || state.hasNextTimer;
        state.hasEndTimer = state.hasNextTimer = false;
        return wasSet && time == window.end - 1;
    }
    // After this firing a purged window is empty, so we skip the other timers that this watermark has passed.
    const Millis passed = m_trigger.purge ? (std::min(watermark, window.end - 1) - time) / m_trigger.every : 0;
    state.next = std::min(time + (passed + 1) * m_trigger.every, window.end - 1);
    return true;
}

void WindowTrigger::onMerge(std::uint32_t index, std::span<const LiveWindow> parts, TimerQueue& timers) {
    if (isStateless())
        return;
    State merged;
    bool isQueued = false;
    for (const LiveWindow& part : parts) {
        const State& state = m_states[part.index];
        merged.sincePurge.add(state.sincePurge);
        merged.counted += state.counted;
        if (state.next < merged.next)
            isQueued = part.index == index && state.hasNextTimer;
        merged.next = std::min(merged.next, state.next);
    }
    merged.hasNextTimer = merged.next != kMaxWatermark;
    if (merged.hasNextTimer && !isQueued)
        timers.push({merged.next, index});
    stateOf(index) = merged;
}

Millis WindowTrigger::nextTimer(std::uint32_t index, const Window& window) const {
    if (isStateless())
        return window.firstFiring == kNone ? window.end - 1 : kMaxWatermark;
    const State& state = m_states[index];
    if (state.hasNextTimer)
        return state.next;
    return state.hasEndTimer ? window.end - 1 : kMaxWatermark;
}

void WindowTrigger::initializeState(std::span<const std::uint32_t> copies, TimerQueue& timers) {
    const std::vector<State> saved = std::exchange(m_saved, {});
    for (std::size_t index = 0; index < saved.size(); ++index) {
        if (copies[index] == kNone)
            continue;
        State& state = stateOf(copies[index]);
        state = saved[index];
        state.hasFired = false;
        if (state.hasNextTimer)
            timers.push({state.next, copies[index]});
    }
}

std::optional<Contents> WindowTrigger::fire(const LiveWindow& window) {
    if (!isStateless())
        stateOf(window.index).hasFired = true;
    if (!m_trigger.purge)
        return Contents{window.count, window.sum};
    const Contents contents = std::exchange(stateOf(window.index).sincePurge, {0, 0});
    return contents.count > 0 ? std::optional(contents) : std::nullopt;
}

} // namespace wmlab
