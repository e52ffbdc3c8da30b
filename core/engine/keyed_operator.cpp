#include "core/engine/keyed_operator.h"

#include "core/engine/window_assigner.h"
#include "core/model/parallel.h"

namespace wmlab {

KeyedOperator::KeyedOperator(const Settings& settings)
    : m_settings(settings), m_op(settings.op), m_processingTime(settings.time == TimeCharacteristic::Processing) {
    m_op.lateness = settings.lateness();
}

void KeyedOperator::take(const Scenario& scenario, std::size_t end, const Column<InputStep>& steps,
                         const std::stop_token& stop) {
    m_keys.resize(scenario.input.keys().size());
    while (m_taken < end) {
        takeSteps(steps);
        takeRecords(scenario, m_steps < steps.size() ? std::min<std::size_t>(end, steps[m_steps].records) : end, stop);
    }
}

void KeyedOperator::advanceTo(Millis time, const Column<InputStep>& steps) {
    takeSteps(steps);
    advanceClock(time);
    for (const KeyId key : m_staleKeys) {
        KeyState& state = m_keys[key];
        for (LiveWindow* live = state.windows.lowerBound(state.staleFrom); live != state.windows.end(); ++live)
            m_ledger.updateTotals(*live);
        state.staleFrom = kMaxWatermark;
    }
    m_staleKeys.clear();
}

void KeyedOperator::takeSteps(const Column<InputStep>& steps) {
    while (m_steps < steps.size() && steps[m_steps].records <= m_taken) {
        const InputStep& step = steps[m_steps];
        // Within a millisecond, ticks come before processing-time timers.
        advanceClock(step.cause == StepCause::Tick ? step.at - 1 : step.at);
        ++m_steps;
        m_watermark = step.watermark;
        if (!m_processingTime && !step.isStatus) {
            m_horizon = step.watermark;
            runTimers(step.at);
        }
    }
}

void KeyedOperator::takeRecords(const Scenario& scenario, std::size_t end, const std::stop_token& stop) {
    const std::size_t first = m_taken;
    const auto timestamps = scenario.timestamps().span(first, end);
    const auto values = scenario.input.value().span(first, end);
    const auto keys = scenario.input.key().span(first, end);
    const auto routes = scenario.input.route().span(first, end);
    const auto fates = m_history.fates.grow(timestamps.size());
    const bool tumbling = m_op.kind == OperatorKind::Tumbling && !m_processingTime;
    const Millis watermark = m_watermark;
    KeyState* const states = m_keys.data();

    for (std::size_t i = 0; i < timestamps.size(); ++i) {
        const Millis timestamp = timestamps[i];
        const bool isEvent = routes[i].kind == RecordKind::Event;
        // Nearly every event is on time for its key's newest tumbling window.
        if (tumbling && isEvent && timestamp > watermark && !states[keys[i]].windows.empty()) [[likely]] {
            KeyState& state = states[keys[i]];
            LiveWindow& newest = state.windows.end()[-1];
            if (timestamp >= newest.start && timestamp < newest.end && newest.start >= state.staleFrom) [[likely]] {
                ++newest.count;
                newest.sum += values[i];
                fates[i] = Fate::OnTime;
                continue;
            }
        }
        throwIfStopped(stop);
        const Fate fate = takeRecord(scenario, first + i);
        m_history.behind += isEvent && timestamp <= watermark ? 1 : 0;
        fates[i] = fate == Fate::OnTime && timestamp <= watermark ? Fate::Behind : fate;
    }
    m_taken = first + timestamps.size();
}

Fate KeyedOperator::takeRecord(const Scenario& scenario, std::size_t row) {
    const Record record = scenario.input[row];
    m_taken = row;
    if (m_op.kind == OperatorKind::Session)
        m_history.sessions.push({0, 0, kNone, 0});
    advanceClock(record.at);
    if (!record.isEvent())
        return Fate::NotEvent;
    const Millis time = m_processingTime ? record.at + m_settings.transit : scenario.timestamps()[row];
    const Element element{row, record.at, time, record.value, record.key};
    if (m_op.isAligned())
        return addToAligned(element);
    if (m_op.kind == OperatorKind::Session)
        return addToSession(element);
    addTimer(element);
    return Fate::OnTime;
}

Fate KeyedOperator::addToAligned(const Element& element) {
    const WindowStarts starts = assignWindows(m_op, element.time, m_horizon);
    if (starts.empty())
        return fateWithoutWindow(element);
    markStale(element.key, starts.first);
    LiveWindows& windows = m_keys[element.key].windows;
    LiveWindow* live = windows.lowerBound(starts.first);
    const Millis step = m_op.step();
    const double value = element.value;

    const Millis count = (starts.last - starts.first) / step + 1;
    const bool allOpen = windows.end() - live >= count && live[count - 1].start == starts.last;
    if (allOpen && live->end - 1 > m_horizon) {
        for (LiveWindow& each : std::span(live, static_cast<std::size_t>(count))) {
            ++each.count;
            each.sum += value;
        }
        return Fate::OnTime;
    }
    bool fired = false;
    for (Millis start = starts.first; start <= starts.last; start += step, ++live) {
        if (live == windows.end() || live->start != start)
            live = windows.insert(live, openWindow(element, {start, start + m_op.size}));
        ++live->count;
        live->sum += value;
        fired = fireIfDue(*live, element) || fired;
    }
    return fired ? Fate::Refired : Fate::OnTime;
}

Fate KeyedOperator::addToSession(const Element& element) {
    LiveWindows& windows = m_keys[element.key].windows;
    LiveWindow merged{element.time, element.time + m_op.gap, 0, 0, kNone};
    LiveWindow* const last = windows.lowerBound(merged.end + 1);
    LiveWindow* first = last;
    while (first != windows.begin() && first[-1].end >= element.time)
        --first;
    if (first == last && merged.end - 1 + m_op.lateness <= m_horizon)
        return fateWithoutWindow(element);

    const std::span parts(first, last);
    for (const LiveWindow& part : parts) {
        merged = {std::min(merged.start, part.start), std::max(merged.end, part.end), merged.sum + part.sum,
                  merged.count + part.count, merged.index};
        // A session that has fired keeps its bounds in the history, so only one that has not can grow.
        if (part.end - 1 > m_horizon)
            merged.index = std::min(merged.index, part.index);
    }
    if (parts.size() == 1 && merged.start == first->start && merged.end == first->end)
        merged.index = first->index;
    else if (merged.index == kNone)
        merged.index = openWindow(element, {merged.start, merged.end}).index;
    else
        m_ledger.resize(merged.index, {merged.start, merged.end});
    ++merged.count;
    merged.sum += element.value;

    for (const LiveWindow& part : parts) {
        if (part.index != merged.index)
            m_ledger.absorb(part.index, merged.index, element.row, element.at);
    }
    if (parts.empty())
        windows.insert(first, merged);
    else
        *windows.erase(first, last - 1) = merged;
    m_ledger.updateTotals(merged);
    m_history.sessions.edit(element.row) = {merged.start, merged.end, merged.index, merged.count};
    return fireIfDue(merged, element) ? Fate::Refired : Fate::OnTime;
}

void KeyedOperator::addTimer(const Element& element) {
    const Millis time = element.time + m_op.after;
    LiveWindows& timers = m_keys[element.key].windows;
    LiveWindow* live = timers.lowerBound(time);
    if (live == timers.end() || live->start != time)
        live = timers.insert(live, openWindow(element, {time, time + 1}));
    ++live->count;
    live->sum += element.value;
    m_ledger.updateTotals(*live);
}

LiveWindow KeyedOperator::openWindow(const Element& element, TimeWindow bounds) {
    const std::uint32_t index = m_ledger.open(element.key, bounds, element.row);
    m_timers.push({bounds.end - 1, index});
    return {bounds.start, bounds.end, 0, 0, index};
}

bool KeyedOperator::fireIfDue(const LiveWindow& live, const Element& element) {
    if (live.end - 1 > m_horizon)
        return false;
    const auto records = static_cast<std::uint32_t>(element.row + 1);
    m_ledger.report(live, {element.at, records, static_cast<std::uint32_t>(m_steps), ResultCause::Event}, true, false);
    return true;
}

Fate KeyedOperator::fateWithoutWindow(const Element& element) {
    if (element.time + m_op.lateness > m_horizon)
        return Fate::NoWindow;
    m_ledger.drop(element.row, element.at, element.time);
    return Fate::Dropped;
}

void KeyedOperator::markStale(KeyId key, Millis start) {
    Millis& staleFrom = m_keys[key].staleFrom;
    if (staleFrom == kMaxWatermark)
        m_staleKeys.push_back(key);
    staleFrom = std::min(staleFrom, start);
}

void KeyedOperator::advanceClock(Millis time) {
    if (m_processingTime) {
        m_horizon = std::max(m_horizon, time + m_settings.transit - 1);
        runTimers(time);
    }
}

void KeyedOperator::runTimers(Millis at) {
    while (m_timers.hasDue(m_horizon)) {
        const TimerQueue::Timer timer = m_timers.pop();
        const Window& window = m_history.windows[timer.window];
        if (window.mergedInto != kNone)
            continue;
        // A window has one timer, which is moved on here and not each time that a session grows.
        const bool fires = window.firstFiring == kNone;
        const Millis due = window.end - 1 + (fires ? 0 : m_op.lateness);
        if (due > timer.due) {
            m_timers.push({due, timer.window});
            continue;
        }
        const bool closes = !fires || m_op.lateness == 0;
        LiveWindows& windows = m_keys[window.key].windows;
        LiveWindow* const live = closes ? windows.begin() : windows.lowerBound(window.start);
        m_ledger.report(*live,
                        {m_processingTime ? due + 1 - m_settings.transit : at, static_cast<std::uint32_t>(m_taken),
                         static_cast<std::uint32_t>(m_steps),
                         m_processingTime ? ResultCause::Clock : ResultCause::Watermark},
                        fires, closes);
        if (closes)
            windows.erase(live, live + 1);
        else
            m_timers.push({due + m_op.lateness, timer.window});
    }
}

} // namespace wmlab
