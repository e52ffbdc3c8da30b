#include "core/engine/sources/sources.h"

namespace wmlab {

Millis Sources::advanceToPauses(Millis time, const std::stop_token& stop) {
    while (m_settings.alignment) {
        const Millis every = m_settings.alignment->every;
        const Millis announcement = firstTickAfter(m_now.at, m_settings.start, every);
        const Millis nextTick = !m_due.empty()     ? m_nextTick
                                : m_alarms.empty() ? kMaxWatermark
                                                   : std::max(m_nextTick, m_alarms.top().first);
        const Millis next = std::min(nextTick, m_reportsAreDue ? announcement : kMaxWatermark);
        if (next > time)
            break;
        const bool announces = firstTickAfter(next - 1, m_settings.start, every) == next;
        // Of a reader's two timers, the one with the longer period was set first, and so runs first.
        const bool reportsFirst = every > m_settings.interval;
        advanceTo(next - 1, stop);
        if (announces && reportsFirst)
            takeReports();
        advanceTo(next, stop);
        m_now.at = next;
        if (!announces)
            continue;
        if (!reportsFirst)
            takeReports();
        announce();
        if (!m_pauses.empty())
            return next;
    }
    advanceTo(time, stop);
    return m_now.at = time;
}

void Sources::takeReports() {
    m_reports.resize(m_readers.size());
    std::ranges::transform(m_readers, m_reports.begin(), &Reader::report);
    m_reportsAreDue = false;
}

void Sources::announce() {
    Millis least = kMaxWatermark;
    for (const std::optional<Millis>& report : m_reports)
        least = std::min(least, report.value_or(kMaxWatermark));
    const Millis limit = saturatedDifference(least, -m_settings.alignment->drift);
    for (std::uint32_t reader = 0; reader < m_readers.size(); ++reader) {
        if (m_reports[reader] && m_readers[reader].setLimit(limit))
            updatePauses(reader);
    }
}

void Sources::alignReader(std::span<const std::uint32_t> moved) {
    m_reportsAreDue = true;
    const std::uint32_t reader = m_slots[moved.front()].reader;
    if (m_readers[reader].waitsForAlignment() != m_slots[m_mainSlots[reader]].generator.isPaused())
        return updatePauses(reader);
    for (const std::uint32_t index : moved)
        updatePause(index);
}

void Sources::updatePauses(std::uint32_t reader) {
    for (std::uint32_t index = reader == 0 ? 0 : m_mainSlots[reader - 1] + 1; index <= m_mainSlots[reader]; ++index)
        updatePause(index);
}

void Sources::updatePause(std::uint32_t index) {
    Slot& slot = m_slots[index];
    Reader& reader = m_readers[slot.reader];
    if (!slot.hasReader)
        return;
    const bool isAhead = slot.split == kNone ? reader.waitsForAlignment() : reader.isAboveLimit(slot.split);
    if (isAhead && !slot.generator.isPaused()) {
        slot.generator.pause(m_now.at);
    } else if (!isAhead && slot.generator.isPaused()) {
        slot.generator.resume(m_now.at);
        markDue(index);
    }
    if (slot.split != kNone && slot.paused != reader.isPaused(slot.split)) {
        slot.paused = !slot.paused;
        reader.recordSplit(slot.split);
        m_pauses.push_back({reader.id().stream, reader.partitionOf(slot.split), slot.paused});
    }
}

} // namespace wmlab
