#include "app/render/flights.h"

#include <QEasingCurve>

namespace wmlab {

void Flights::follow(const Run& run, Millis playhead, qint64 now) {
    constexpr std::size_t kMostFlights = 40;
    std::erase_if(m_flying, [now](const auto& flight) { return now - flight.second >= kMillis; });
    const HistoryCursor from = std::exchange(m_cursor, HistoryCursor::after(run, playhead));
    if (m_cursor.records < from.records || m_cursor.steps < from.steps || m_cursor.results < from.results) {
        m_flying.clear();
        return;
    }
    const std::size_t passed =
        m_cursor.records - from.records + m_cursor.steps - from.steps + m_cursor.results - from.results;
    HistoryCursor cursor = m_cursor;
    for (std::size_t count = 0; count < std::min(passed, kMostFlights / 4) && m_flying.size() < kMostFlights; ++count) {
        if (const Item previous = cursor.previous(run))
            m_flying.emplace_back(previous, now);
    }
}

std::vector<Flight> Flights::at(qint64 now) const {
    const QEasingCurve ease(QEasingCurve::InOutQuad);
    std::vector<Flight> result;
    for (const auto& [what, since] : m_flying) {
        if (now - since < kMillis)
            result.push_back({what, ease.valueForProgress(static_cast<double>(now - since) / kMillis)});
    }
    return result;
}

} // namespace wmlab
