#include "app/views/animated_view.h"

#include <QEasingCurve>
#include <QMouseEvent>

namespace wmlab {
namespace {

constexpr qint64 kFlightMillis = 500;
constexpr std::size_t kMostFlights = 40;
constexpr double kClickReach = 10;

} // namespace

AnimatedView::AnimatedView(Document& document)
    : PaintedView(document), m_run(document.run()), m_cursor(HistoryCursor::after(*m_run, document.playhead())) {
    m_clock.start();
    m_frames.setInterval(16);
    connect(&m_frames, &QTimer::timeout, this, [this] {
        std::erase_if(m_flights,
                      [this](const auto& flight) { return m_clock.elapsed() - flight.second >= kFlightMillis; });
        if (m_flights.empty())
            m_frames.stop();
        update();
    });
    connect(&document, &Document::displayChanged, this, &AnimatedView::follow);
}

void AnimatedView::follow() {
    const std::shared_ptr<const Run> before = std::exchange(m_run, document().run());
    const HistoryCursor from = std::exchange(m_cursor, HistoryCursor::after(*m_run, document().playhead()));
    const bool sameHistory = isVisible() && before->stageIndex() == m_run->stageIndex() &&
                             (before == m_run || continues(m_run->scenario(), before->scenario()));
    const bool forwards =
        m_cursor.records >= from.records && m_cursor.steps >= from.steps && m_cursor.results >= from.results;
    if (!sameHistory || !forwards) {
        m_flights.clear();
        return;
    }
    const std::size_t passed =
        m_cursor.records - from.records + m_cursor.steps - from.steps + m_cursor.results - from.results;
    HistoryCursor cursor = m_cursor;
    for (std::size_t count = 0; count < std::min(passed, kMostFlights / 4) && m_flights.size() < kMostFlights;
         ++count) {
        if (const Item previous = cursor.previous(*m_run))
            m_flights.emplace_back(previous, m_clock.elapsed());
    }
    if (!m_flights.empty() && !m_frames.isActive())
        m_frames.start();
}

std::vector<Flight> AnimatedView::flights() const {
    const QEasingCurve ease(QEasingCurve::InOutQuad);
    std::vector<Flight> result;
    result.reserve(m_flights.size());
    for (const auto& [what, since] : m_flights)
        result.push_back({what, ease.valueForProgress(static_cast<double>(m_clock.elapsed() - since) / kFlightMillis)});
    return result;
}

void AnimatedView::mousePressEvent(QMouseEvent* event) {
    document().select(hits().at(event->position(), kClickReach));
}

void AnimatedView::mouseMoveEvent(QMouseEvent* event) {
    showDetails(hits().at(event->position(), kClickReach), event->globalPosition().toPoint());
}

} // namespace wmlab
