#include "core/engine/operators/slice_window_operator.h"

#include "core/base/limits.h"

namespace wmlab {
namespace {

constexpr Millis kEntriesPerGroup = 16;
/// A further level pays off only if a window covers several of its entries.
constexpr Millis kLeastGroupsPerWindow = 4;

} // namespace

SliceWindowOperator::SliceWindowOperator(const Settings& settings, const Stage& stage)
    : StageOperator(settings, stage), m_grid(*gridOf(stage)),
      m_forgetsWatermark(settings.flink == FlinkVersion::V1_20 && settings.restoresCheckpoints()),
      m_buffers((stage.offset % m_grid.slice() != 0 || m_forgetsWatermark) &&
                settings.time == TimeCharacteristic::Event),
      m_levels{{m_grid.slice()}} {
    const bool isHop = m_grid.cumulateStep == 0;
    while (isHop && m_grid.size / m_levels.back().width >= kEntriesPerGroup * kLeastGroupsPerWindow)
        m_levels.push_back({m_levels.back().width * kEntriesPerGroup});
}

SliceWindowOperator::Slices::Iterator SliceWindowOperator::sliceAt(Slices& slices, Millis end) {
    const auto place = slices.lowerBound(end);
    return place != slices.end() && place->end == end ? place : slices.insert(place, {end});
}

SliceWindowOperator::Slice& SliceWindowOperator::sliceAtGuessedPlace(Slices& slices, Millis end) const {
    const std::span<Slice> newest = slices.newest();
    if (!newest.empty() && end <= newest.back().end) {
        const auto back = static_cast<std::size_t>((newest.back().end - end) / m_grid.slice());
        if (back < newest.size() && newest.last(back + 1).front().end == end)
            return newest.last(back + 1).front();
    }
    return *sliceAt(slices, end);
}

void SliceWindowOperator::onElement(const Element& element) {
    if (element.key >= m_levels.front().entries.size()) {
        for (Level& level : m_levels)
            level.entries.resize(m_keys.size());
    }
    Slices& slices = slicesOf(element.key);
    Millis end = m_grid.sliceEndFor(element.time);
    Millis firstOpenEnd = end;
    if (end - 1 <= m_currentWatermark) {
        const TimeWindow last = m_grid.lastWindowFor(element.time);
        if (last.end - 1 <= m_currentWatermark) {
            m_recorder.drop(element.row, arrivalOf(element), element.time);
            return;
        }
        firstOpenEnd = m_grid.sliceEndFor(m_currentWatermark + 1);
        // CUMULATE has merged the slices that the watermark passed into the first one.
        if (m_grid.cumulateStep > 0)
            end = last.start + m_grid.cumulateStep;
    }
    const bool isSliceLate = firstOpenEnd != end;
    Slice* slice = &sliceAtGuessedPlace(slices, end);
    if (!slice->hasWindows || (m_timersAreBehind && isSliceLate)) {
        slice->hasWindows = true;
        // If the timers are behind, windows that have fired may fire a second time.
        openWindows(element, m_timersAreBehind ? end : firstOpenEnd);
        slice = &sliceAtGuessedPlace(slices, end);
    }
    const Contents row{element.count, element.sum};
    slice->all.add(row);
    if (m_buffers && slice->buffered.count == 0) {
        m_buffer.emplace_back(element.key, end);
        m_leastBufferedEnd = std::min(m_leastBufferedEnd, end);
    }
    (m_buffers ? slice->buffered : slice->state).add(row);
    addToUpperLevels(element.key, end, row, m_buffers ? Contents{} : row);
    if (isSliceLate)
        sliceAt(slices, firstOpenEnd)->hasTimer = true;
    else if (!m_buffers)
        slice->hasTimer = true;
    m_keys.markStale(element.key, kMinWatermark);
}

/// Each slice that it visits remembers how far this call gets, so that later calls skip the windows in between.
void SliceWindowOperator::openWindows(const Element& element, Millis firstEnd) {
    const TimeWindow last = m_grid.lastWindowFor(element.time);
    for (Millis end = firstEnd; end <= last.end;) {
        Slice& slice = *sliceAt(slicesOf(element.key), end);
        if (slice.window == kNone) {
            slice.window = open(element, {m_grid.cumulateStep > 0 ? last.start : end - m_grid.size, end}).index;
            slice.openedThrough = end;
        }
        end = slice.openedThrough + m_grid.slice();
        slice.openedThrough = std::max(slice.openedThrough, last.end);
    }
}

void SliceWindowOperator::beforeWatermark(Millis watermark) {
    if (m_buffers && watermark > m_currentWatermark && watermark >= m_nextTriggerProgress) {
        if (m_leastBufferedEnd - 1 <= watermark)
            flushBuffer();
        // FLINK-36664: Flink ignores the window offset here.
        const bool isNearMax = watermark >= kMaxWatermark - limits::kDuration;
        m_nextTriggerProgress = isNearMax ? kMaxWatermark : firstTickAfter(watermark, -1, m_grid.slice());
    }
    m_timersAreBehind = false;
}

void SliceWindowOperator::flushBuffer() {
    for (const auto& [key, end] : m_buffer) {
        const auto slice = slicesOf(key).lowerBound(end);
        if (slice == slicesOf(key).end() || slice->end != end)
            continue;
        slice->state.add(slice->buffered);
        addToUpperLevels(key, end, {}, slice->buffered);
        slice->buffered = {};
        if (end - 1 > m_currentWatermark || m_timersAreBehind)
            slice->hasTimer = true;
    }
    m_buffer.clear();
    m_leastBufferedEnd = kMaxWatermark;
}

Millis SliceWindowOperator::entryStartFor(const Level& level, Millis time) const {
    return time - floorMod(time - m_grid.offset, level.width);
}

void SliceWindowOperator::addToUpperLevels(KeyId key, Millis sliceEnd, const Contents& all, const Contents& state) {
    for (Level& level : std::span(m_levels).subspan(1)) {
        Slice& entry = *sliceAt(level.entries[key], entryStartFor(level, sliceEnd - 1) + level.width);
        entry.all.add(all);
        entry.state.add(state);
    }
}

void SliceWindowOperator::addUp(KeyId key, TimeWindow span, Slice& totals, std::size_t level) {
    const auto addEntries = [&](Millis start, Millis end) {
        Slices& entries = m_levels[level].entries[key];
        for (auto entry = entries.lowerBound(start + 1), last = entries.end(); entry != last && entry->end <= end;
             ++entry) {
            totals.all.add(entry->all);
            totals.state.add(entry->state);
        }
    };
    if (level + 1 == m_levels.size())
        return addEntries(span.start, span.end);
    // The next level covers the middle of the span, and this one what is left at both ends.
    const Level& next = m_levels[level + 1];
    const TimeWindow middle{entryStartFor(next, span.start - 1) + next.width, entryStartFor(next, span.end)};
    addEntries(span.start, middle.start);
    addUp(key, middle, totals, level + 1);
    addEntries(middle.end, span.end);
}

SliceWindowOperator::Slice SliceWindowOperator::closeHopWindow(KeyId key, TimeWindow window) {
    Slices& slices = slicesOf(key);
    Slice totals{window.end};
    addUp(key, window, totals);
    const auto last = slices.lowerBound(window.end);
    totals.hasTimer = last->hasTimer && totals.state.count > 0;
    auto next = last;
    ++next;
    if (totals.hasTimer && m_grid.size > m_grid.slide && next != slices.end() && next->end == window.end + m_grid.slide)
        next->hasTimer = true;
    if (last->all.count == 0)
        slices.erase(last);

    const Millis nextStart = window.start + m_grid.slide;
    for (Level& level : m_levels) {
        Slices& entries = level.entries[key];
        entries.eraseBefore(entries.lowerBound(nextStart + 1));
    }
    return totals;
}

SliceWindowOperator::Slice SliceWindowOperator::closeCumulateWindow(KeyId key, TimeWindow window) {
    Slices& slices = slicesOf(key);
    const Millis firstEnd = window.start + m_grid.cumulateStep;
    const Slice last = *sliceAt(slices, window.end);
    if (window.end != firstEnd) {
        slices.erase(sliceAt(slices, window.end));
        Slice& first = *sliceAt(slices, firstEnd);
        first.all.add(last.all);
        if (last.hasTimer)
            first.state.add(last.state);
    }
    Slice totals = *sliceAt(slices, firstEnd);
    totals.hasTimer = last.hasTimer;
    if (window.end == window.start + m_grid.size)
        slices.erase(sliceAt(slices, firstEnd));
    else if (last.hasTimer)
        sliceAt(slices, window.end + m_grid.cumulateStep)->hasTimer = true;
    return totals;
}

void SliceWindowOperator::onTimer(Timer timer) {
    const Window window = history().windows[timer.window];
    const Slice totals = m_grid.cumulateStep > 0 ? closeCumulateWindow(window.key, window.bounds())
                                                 : closeHopWindow(window.key, window.bounds());
    m_recorder.report({window.start, window.end, totals.all.sum, totals.all.count, timer.window}, stampOf(timer),
                      {.contents = totals.hasTimer ? std::optional(totals.state) : std::nullopt, .closes = true});
}

void SliceWindowOperator::updateTotals(KeyId key) {
    Slices& slices = slicesOf(key);
    const Millis firstOpenEnd = m_timersAreBehind ? kMinWatermark : std::min(m_currentWatermark, kMaxWatermark - 2) + 2;
    Slice totals{};
    TimeWindow added{kMinWatermark, kMinWatermark};
    for (auto slice = slices.lowerBound(firstOpenEnd); slice != slices.end(); ++slice) {
        if (slice->window == kNone)
            continue;
        const TimeWindow window = history().windows[slice->window].bounds();
        // A window of CUMULATE continues the totals of the shorter one before it.
        if (window.start != added.start) {
            totals = {};
            added.end = window.start;
        }
        addUp(key, {added.end, window.end}, totals);
        added = window;
        m_recorder.updateTotals({window.start, window.end, totals.all.sum, totals.all.count, slice->window});
    }
}

void SliceWindowOperator::snapshotState() {
    flushBuffer();
    m_savedSlices = m_levels.front().entries;
}

void SliceWindowOperator::initializeState(const Restored& restored) {
    for (Level& level : m_levels)
        level.entries.assign(m_savedSlices.size(), {});
    m_levels.front().entries = std::exchange(m_savedSlices, {});
    for (KeyId key = 0; key < m_levels.front().entries.size(); ++key) {
        for (Slice& slice : slicesOf(key)) {
            slice.window = slice.window == kNone ? kNone : restored.copies[slice.window];
            slice.hasTimer = slice.hasTimer && slice.window != kNone;
            addToUpperLevels(key, slice.end, slice.all, slice.state);
        }
    }
    m_buffer.clear();
    m_leastBufferedEnd = kMaxWatermark;
    m_nextTriggerProgress = kMinWatermark;
    m_timersAreBehind = m_forgetsWatermark;
}

void SliceWindowOperator::flush() {
    m_keys.updateStale([this](KeyId key, Millis /*start*/) { updateTotals(key); });
}

} // namespace wmlab
