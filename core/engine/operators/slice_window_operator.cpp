#include "core/engine/operators/slice_window_operator.h"

#include "core/base/limits.h"

namespace wmlab {

SliceWindowOperator::SliceWindowOperator(const Settings& settings, const Stage& stage)
    : StageOperator(settings, stage), m_grid(*gridOf(stage)),
      m_forgetsWatermark(settings.flink == FlinkVersion::V1_20 && settings.restoreCheckpoints()),
      m_buffers((stage.offset % m_grid.slice() != 0 || m_forgetsWatermark) &&
                settings.time == TimeCharacteristic::Event) {}

SliceWindowOperator::Slices::Iterator SliceWindowOperator::sliceAt(Slices& slices, Millis end) {
    const auto place = slices.lowerBound(end);
    return place != slices.end() && place->end == end ? place : slices.insert(place, {end});
}

SliceWindowOperator::Slice& SliceWindowOperator::sliceToFill(Slices& slices, Millis end) const {
    // A busy key's slices have no gaps, so the place can be worked out, and a search touches far more memory.
    const std::span<Slice> newest = slices.newest();
    if (!newest.empty() && end <= newest.back().end) {
        const auto back = static_cast<std::size_t>((newest.back().end - end) / m_grid.slice());
        if (back < newest.size() && newest.last(back + 1).front().end == end)
            return newest.last(back + 1).front();
    }
    return *sliceAt(slices, end);
}

void SliceWindowOperator::onElement(const Element& element) {
    if (element.key >= m_slices.size())
        m_slices.resize(m_keys.size());
    Slices& slices = m_slices[element.key];
    Millis end = m_grid.sliceEndFor(element.time);
    Millis firstOpen = end;
    if (end - 1 <= m_horizon) [[unlikely]] {
        const TimeWindow last = m_grid.lastWindowFor(element.time);
        if (last.end - 1 <= m_horizon) {
            m_ledger.drop(element.row, arrivalOf(element), element.time);
            return;
        }
        firstOpen = m_grid.sliceEndFor(m_horizon + 1);
        end = m_grid.growth > 0 ? last.start + m_grid.growth : end;
    }
    Slice* slice = &sliceToFill(slices, end);
    if (!std::exchange(slice->hasWindows, true) || (m_timersAreBehind && firstOpen != end)) [[unlikely]] {
        // Windows that have passed may then fire a second time.
        openWindows(element, m_timersAreBehind ? end : firstOpen, m_grid.lastWindowFor(element.time));
        slice = &sliceToFill(slices, end);
    }
    const Contents row{element.count, element.sum};
    slice->all.add(row);
    if (m_buffers && slice->buffered.count == 0) {
        m_buffer.emplace_back(element.key, end);
        m_leastBuffered = std::min(m_leastBuffered, end);
    }
    (m_buffers ? slice->buffered : slice->state).add(row);
    if (firstOpen != end)
        sliceAt(slices, firstOpen)->hasTimer = true;
    else if (!m_buffers)
        slice->hasTimer = true;
    if (std::exchange(m_keys[element.key].staleFrom, kMinWatermark) == kMaxWatermark)
        m_staleKeys.push_back(element.key);
}

void SliceWindowOperator::openWindows(const Element& element, Millis firstEnd, TimeWindow last) {
    for (Millis end = firstEnd; end <= last.end; end += m_grid.slice()) {
        if (const auto slice = sliceAt(m_slices[element.key], end); slice->window == kNone)
            slice->window = open(element, {m_grid.growth > 0 ? last.start : end - m_grid.size, end}).index;
    }
}

void SliceWindowOperator::beforeWatermark(Millis watermark) {
    const bool mayFlush = m_buffers && watermark > m_horizon && watermark >= m_gate;
    if (mayFlush && m_leastBuffered - 1 <= watermark)
        flushBuffer();
    m_timersAreBehind = false;
    if (!mayFlush)
        return;
    // FLINK-36664: the gate takes no account of the offset.
    m_gate =
        watermark >= kMaxWatermark - limits::kDuration ? kMaxWatermark : firstTickAfter(watermark, -1, m_grid.slice());
}

void SliceWindowOperator::flushBuffer() {
    for (const auto& [key, end] : m_buffer) {
        const auto slice = m_slices[key].lowerBound(end);
        if (slice == m_slices[key].end() || slice->end != end)
            continue;
        slice->state.add(std::exchange(slice->buffered, {}));
        slice->hasTimer = slice->hasTimer || end - 1 > m_horizon || m_timersAreBehind;
    }
    m_buffer.clear();
    m_leastBuffered = kMaxWatermark;
}

SliceWindowOperator::Slice SliceWindowOperator::finishHop(Slices& slices, TimeWindow window) const {
    Slice totals{window.end};
    auto slice = slices.lowerBound(window.start + 1);
    for (; slice != slices.end() && slice->end <= window.end; ++slice) {
        totals.all.add(slice->all);
        totals.state.add(slice->state);
        totals.hasTimer = slice->hasTimer && totals.state.count > 0;
    }
    if (totals.hasTimer && m_grid.size > m_grid.step && slice != slices.end() && slice->end == window.end + m_grid.step)
        slice->hasTimer = true;
    if (--slice; slice->all.count == 0)
        slices.erase(slice);
    if (slice = slices.lowerBound(window.start + 1); slice != slices.end() && slice->end == window.start + m_grid.step)
        slices.erase(slice);
    return totals;
}

SliceWindowOperator::Slice SliceWindowOperator::finishStep(Slices& slices, TimeWindow window) const {
    const Millis firstEnd = window.start + m_grid.growth;
    const Slice step = *sliceAt(slices, window.end);
    if (window.end != firstEnd) {
        slices.erase(sliceAt(slices, window.end));
        Slice& first = *sliceAt(slices, firstEnd);
        first.all.add(step.all);
        if (step.hasTimer)
            first.state.add(step.state);
    }
    Slice totals = *sliceAt(slices, firstEnd);
    totals.hasTimer = step.hasTimer;
    if (window.end == window.start + m_grid.size)
        slices.erase(sliceAt(slices, firstEnd));
    else if (step.hasTimer)
        sliceAt(slices, window.end + m_grid.growth)->hasTimer = true;
    return totals;
}

void SliceWindowOperator::onTimer(TimerQueue::Timer timer) {
    const Window window = history().windows[timer.window];
    Slices& slices = m_slices[window.key];
    const Slice totals = m_grid.growth > 0 ? finishStep(slices, window.bounds()) : finishHop(slices, window.bounds());
    m_ledger.report({window.start, window.end, totals.all.sum, totals.all.count, timer.window}, stampOf(timer),
                    {.contents = totals.hasTimer ? std::optional(totals.state) : std::nullopt, .closes = true});
}

void SliceWindowOperator::updateTotals(Slices& slices) {
    Contents totals{};
    Millis start = kMinWatermark;
    auto next = slices.begin();
    for (auto slice = slices.lowerBound(m_timersAreBehind ? kMinWatermark : std::min(m_horizon, kMaxWatermark - 2) + 2);
         slice != slices.end(); ++slice) {
        if (slice->window == kNone)
            continue;
        const Window& window = history().windows[slice->window];
        // The windows of CUMULATE that share a start go on from each other's totals.
        if (std::exchange(start, window.start) != window.start) {
            totals = {};
            next = slices.lowerBound(start + 1);
        }
        for (; next != slices.end() && next->end <= window.end; ++next)
            totals.add(next->all);
        m_ledger.updateTotals({window.start, window.end, totals.sum, totals.count, slice->window});
    }
}

void SliceWindowOperator::snapshotState() {
    flushBuffer();
    m_saved = m_slices;
}

void SliceWindowOperator::initializeState(const Restored& restored) {
    m_slices = std::exchange(m_saved, {});
    for (Slices& slices : m_slices) {
        for (Slice& slice : slices) {
            slice.window = slice.window == kNone ? kNone : restored.copies[slice.window];
            slice.hasTimer = slice.hasTimer && slice.window != kNone;
        }
    }
    m_buffer.clear();
    m_leastBuffered = kMaxWatermark;
    m_gate = kMinWatermark;
    m_timersAreBehind = m_forgetsWatermark;
}

void SliceWindowOperator::flush() {
    for (const KeyId key : m_staleKeys) {
        updateTotals(m_slices[key]);
        m_keys[key].staleFrom = kMaxWatermark;
    }
    m_staleKeys.clear();
}

} // namespace wmlab
