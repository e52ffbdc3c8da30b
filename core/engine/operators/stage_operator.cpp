#include "core/engine/operators/stage_operator.h"

namespace wmlab {
namespace {

/// With many keys, each one's state is a miss of the cache. Asking for it this many rows ahead hides the wait.
constexpr std::size_t kLookAhead = 8;

} // namespace

StageOperator::StageOperator(const Settings& settings, const Stage& stage)
    : m_keyed(stage.keyed), m_processingTime(settings.time == TimeCharacteristic::Processing),
      m_transit(settings.transit) {}

void StageOperator::take(const Input& input, std::size_t end) {
    m_input = &input;
    m_ledger.setLimit(input.mostWindows);
    m_keys.resize(m_keyed ? input.flow.records.keys().size() : 1);
    m_nextStepRow = 0;
    for (; m_pieces < input.pieces.size() && input.pieces[m_pieces].last <= end; ++m_pieces) {
        throwIfStopped(input.stop);
        const auto& piece = input.pieces[m_pieces];
        if (!piece.items) {
            takeRows(piece.last);
            continue;
        }
        for (const Element& element : *piece.items) {
            if (element.row >= m_nextStepRow)
                takeSteps(element.row);
            onElement(element);
        }
        m_rows = piece.last;
    }
    if (input.pieces.empty())
        takeRows(end);
}

void StageOperator::advance(const Input& input) {
    take(input, input.flow.records.size());
    takeSteps(m_rows);
    m_timersAfter = m_rows;
    advanceClock(input.until);
    flush();
}

void StageOperator::takeRows(std::size_t end) {
    const EventLog& log = m_input->flow.records;
    const KeyId mask = m_keyed ? ~KeyId{0} : 0;
    for (std::size_t first = m_rows; first < end; first = m_rows) {
        const auto times = (m_processingTime ? log.at() : m_input->timestamps).span(first, end);
        const auto values = log.value().span(first, end);
        const auto keys = log.key().span(first, end);
        const auto routes = log.route().span(first, end);
        for (std::size_t i = 0; i < times.size(); ++i) {
            const std::size_t row = first + i;
            if (row >= m_nextStepRow) [[unlikely]]
                takeSteps(row);
            if (m_processingTime) {
                m_timersAfter = row;
                advanceClock(times[i]);
            }
            if (routes[i].kind != RecordKind::Event)
                continue;
            if (i + 2 * kLookAhead < keys.size() && m_keys.size() > kChunkRows) {
                __builtin_prefetch(&m_keys[keys[i + 2 * kLookAhead]]);
                __builtin_prefetch(m_keys[keys[i + kLookAhead]].windows.newest().data());
            }
            throwIfStopped(m_input->stop);
            onElement({times[i] + (m_processingTime ? m_transit : 0), values[i], static_cast<std::uint32_t>(row),
                       keys[i] & mask, 1});
        }
        m_rows = first + times.size();
    }
}

void StageOperator::takeSteps(std::size_t row) {
    const Column<WatermarkStep>& steps = m_input->flow.steps;
    while (m_steps < steps.size() && steps[m_steps].records <= row) {
        const WatermarkStep& step = steps[m_steps];
        m_timersAfter = step.records;
        // Within a millisecond, ticks come before processing-time timers.
        advanceClock(step.cause == StepCause::PeriodicEmit ? step.at - 1 : step.at);
        ++m_steps;
        if (step.isRecovery()) {
            recover(step);
        } else if (!m_processingTime && !step.isStatus) {
            beforeWatermark(step.watermark);
            m_currentWatermark = step.watermark;
            runTimers();
        }
    }
    m_nextStepRow = m_steps < steps.size() ? steps[m_steps].records : SIZE_MAX;
}

void StageOperator::recover(const WatermarkStep& step) {
    const WindowLedger::Stamp stamp{step.at, step.records, static_cast<std::uint32_t>(m_steps), ResultCause::Failure};
    if (step.cause != StepCause::Restart)
        flush();
    if (step.cause == StepCause::Checkpoint) {
        snapshotState();
        m_savedKeys = m_keys;
        m_savedHistory = history();
        return;
    }
    m_timers = {};
    m_currentWatermark = step.watermark;
    if (step.cause == StepCause::Failure) {
        m_ledger.fail(stamp);
        onFailure(stamp);
        return;
    }
    const StageHistory checkpoint = std::exchange(m_savedHistory, {});
    const std::vector<std::uint32_t> copies = m_ledger.restore(checkpoint);
    m_savedKeys.resize(m_keys.size());
    m_keys = std::exchange(m_savedKeys, {});
    for (KeyState& key : m_keys) {
        for (LiveWindow& window : key.windows)
            window.index = copies[window.index];
    }
    for (std::uint32_t index = history().laterAttempts.back().firstWindow; index < history().windows.size(); ++index)
        m_timers.push({history().windows[index].end - 1, index});
    initializeState({checkpoint, copies, stamp});
}

void StageOperator::advanceClock(Millis time) {
    if (m_processingTime) {
        m_currentWatermark = std::max(m_currentWatermark, time + m_transit - 1);
        runTimers();
    }
}

void StageOperator::runTimers() {
    while (m_timers.hasDue(m_currentWatermark)) {
        throwIfStopped(m_input->stop);
        const TimerQueue::Timer timer = m_timers.pop();
        // Windows mostly fall due in the order in which they opened.
        const Column<Window>& windows = history().windows;
        if (m_keys.size() > kChunkRows && timer.window + 2 * kLookAhead < windows.size()) {
            __builtin_prefetch(&m_keys[windows[timer.window + 2 * kLookAhead].key]);
            __builtin_prefetch(m_keys[windows[timer.window + kLookAhead].key].windows.newest().data());
        }
        onTimer(timer);
    }
}

LiveWindow StageOperator::open(const Element& element, TimeWindow bounds, std::size_t absorbs) {
    const std::uint32_t index = m_ledger.open(element.key, bounds, element.row);
    // Looking up the arrival is a miss of the cache, so it waits for a new peak.
    if (const std::size_t held = m_ledger.held() - absorbs; held > history().peak.held)
        m_ledger.notePeak(held, arrivalOf(element));
    m_timers.push({bounds.end - 1, index});
    return {bounds.start, bounds.end, 0, 0, index};
}

WindowLedger::Stamp StageOperator::stampOf(const Element& element) const {
    return {arrivalOf(element), element.row + 1, static_cast<std::uint32_t>(m_steps), ResultCause::Event};
}

WindowLedger::Stamp StageOperator::stampOf(TimerQueue::Timer timer) const {
    return {m_processingTime ? timer.due + 1 - m_transit : m_input->flow.steps[m_steps - 1].at,
            static_cast<std::uint32_t>(m_timersAfter), static_cast<std::uint32_t>(m_steps),
            m_processingTime ? ResultCause::Clock : ResultCause::Watermark};
}

} // namespace wmlab
