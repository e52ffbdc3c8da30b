#include "core/engine/history/window_end_finder.h"

#include "core/model/wrong_clock.h"

#include <array>

namespace wmlab {

std::optional<std::size_t> WindowEndFinder::first(Millis end) {
    const bool stillFirst = m_first && end >= m_end && m_run.timestampOf(*m_first) >= end;
    if (end != m_end && !stillFirst) {
        m_first = m_run.firstReaching(end);
        m_firstIsOutlier = m_first && isOutlier(*m_first);
    }
    m_end = end;
    return m_first;
}

std::optional<std::size_t> WindowEndFinder::firstTrusted(Millis end) {
    const std::optional<std::size_t> row = first(end);
    if (!row || !m_firstIsOutlier)
        return row;
    if (end < m_trustedEnd)
        return std::nullopt;
    if (end > m_trustedEnd) {
        const EventLog& log = m_run.input();
        m_trusted = std::max(m_trusted, *row);
        while (m_trusted < log.size() && (m_run.timestampOf(m_trusted) < end ||
                                          log.route()[m_trusted].kind != RecordKind::Event || isOutlier(m_trusted)))
            ++m_trusted;
        m_trustedEnd = end;
    }
    return m_trusted < m_run.input().size() ? std::optional(m_trusted) : std::nullopt;
}

bool WindowEndFinder::isOutlier(std::size_t row) const {
    constexpr std::size_t kFollowingRows = 9;
    const EventLog& log = m_run.input();
    // The event is its own first witness, so that a tie leaves it trusted.
    std::array<Millis, 1 + kFollowingRows> timestamps{};
    std::size_t count = 0;
    for (std::size_t next = row; next < std::min(log.size(), row + timestamps.size()); ++next) {
        if (log.route()[next].kind == RecordKind::Event) {
            timestamps[count] = m_run.timestampOf(next);
            ++count;
        }
    }
    return isFromTheFuture(m_run.timestampOf(row), std::span(timestamps).first(count));
}

} // namespace wmlab
