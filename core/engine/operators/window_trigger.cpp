#include "core/engine/operators/window_trigger.h"

namespace wmlab {

WindowTrigger::State& WindowTrigger::stateOf(std::uint32_t index) {
    if (index >= m_states.size())
        m_states.resize(index + std::size_t{1});
    return m_states[index];
}

bool WindowTrigger::onElement(const LiveWindow& window, const Element& element, Millis watermark, TimerQueue& timers) {
    const bool hasPassed = window.end - 1 <= watermark;
    if (isDefault())
        return hasPassed;
    State& state = stateOf(window.index);
    ++state.sincePurge.count;
    state.sincePurge.sum += element.sum;
    switch (m_trigger.kind) {
    case TriggerKind::EventTime: state.hasEndTimer = state.hasEndTimer || !hasPassed; break;
    case TriggerKind::Count:
        if (++state.counted < m_trigger.count)
            return false;
        state.counted = 0;
        return true;
    case TriggerKind::ContinuousEventTime:
        if (hasPassed)
            break;
        state.hasEndTimer = true;
        if (state.next == kMaxWatermark) {
            // Java's remainder, which like ours has the sign of the time.
            state.next = std::min(element.time - element.time % m_trigger.every + m_trigger.every, window.end - 1);
            state.hasNextTimer = true;
            timers.push({state.next, window.index});
        }
        break;
    }
    return hasPassed;
}

bool WindowTrigger::onTimer(const LiveWindow& window, Millis time, Millis watermark) {
    switch (m_trigger.kind) {
    case TriggerKind::EventTime:
        return time == window.end - 1 && (isDefault() || std::exchange(m_states[window.index].hasEndTimer, false));
    case TriggerKind::Count: return false;
    case TriggerKind::ContinuousEventTime: break;
    }
    State& state = stateOf(window.index);
    if (time >= window.end - 1) {
        const bool wasSet = state.hasEndTimer || state.hasNextTimer;
        state.hasEndTimer = state.hasNextTimer = false;
        return wasSet && time == window.end - 1;
    }
    // After this firing a purged window is empty, so the further steps of a leap would give nothing.
    const Millis passed = m_trigger.purge ? (std::min(watermark, window.end - 1) - time) / m_trigger.every : 0;
    state.next = std::min(time + (passed + 1) * m_trigger.every, window.end - 1);
    return true;
}

void WindowTrigger::onMerge(std::uint32_t index, std::span<const LiveWindow> parts, TimerQueue& timers) {
    if (isDefault())
        return;
    State merged;
    bool isQueued = false;
    for (const LiveWindow& part : parts) {
        const State& state = m_states[part.index];
        merged.sincePurge = {merged.sincePurge.count + state.sincePurge.count,
                             merged.sincePurge.sum + state.sincePurge.sum};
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
    switch (m_trigger.kind) {
    case TriggerKind::EventTime:
        return (isDefault() ? window.firstFiring == kNone : m_states[index].hasEndTimer) ? window.end - 1
                                                                                         : kMaxWatermark;
    case TriggerKind::Count: return kMaxWatermark;
    case TriggerKind::ContinuousEventTime: break;
    }
    const State& state = m_states[index];
    return state.hasNextTimer ? state.next : state.hasEndTimer ? window.end - 1 : kMaxWatermark;
}

void WindowTrigger::initializeState(std::span<const std::uint32_t> copies, TimerQueue& timers) {
    const std::vector<State> saved = std::exchange(m_saved, {});
    for (std::size_t index = 0; index < saved.size(); ++index) {
        if (copies[index] == kNone)
            continue;
        State& state = stateOf(copies[index]) = saved[index];
        state.hasFired = false;
        if (state.hasNextTimer)
            timers.push({state.next, copies[index]});
    }
}

std::optional<Contents> WindowTrigger::fire(const LiveWindow& window) {
    if (!isDefault())
        stateOf(window.index).hasFired = true;
    if (!m_trigger.purge)
        return Contents{window.count, window.sum};
    const Contents contents = std::exchange(stateOf(window.index).sincePurge, {0, 0});
    return contents.count > 0 ? std::optional(contents) : std::nullopt;
}

} // namespace wmlab
