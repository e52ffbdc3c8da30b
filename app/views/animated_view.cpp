#include "app/views/animated_view.h"

#include <QMouseEvent>

namespace wmlab {
namespace {

constexpr double kClickReach = 10;

} // namespace

AnimatedView::AnimatedView(Document& document)
    : PaintedView(document), m_run(document.run()), m_flights(*m_run, document.playhead()) {
    m_clock.start();
    m_frames.setInterval(16);
    connect(&m_frames, &QTimer::timeout, this, [this] {
        if (m_flights.at(m_clock.elapsed()).empty())
            m_frames.stop();
        update();
    });
    connect(&document, &Document::displayChanged, this, &AnimatedView::follow);
}

void AnimatedView::follow() {
    const std::shared_ptr<const Run> before = std::exchange(m_run, document().run());
    const bool sameHistory = isVisible() && before->stageIndex() == m_run->stageIndex() &&
                             (before == m_run || isContinuationOf(m_run->scenario(), before->scenario()));
    if (sameHistory)
        m_flights.follow(*m_run, document().playhead(), m_clock.elapsed());
    else
        m_flights = {*m_run, document().playhead()};
    if (!flights().empty() && !m_frames.isActive())
        m_frames.start();
}

std::vector<Flight> AnimatedView::flights() const {
    return m_flights.at(m_clock.elapsed());
}

void AnimatedView::mousePressEvent(QMouseEvent* event) {
    document().select(hits().at(event->position(), kClickReach));
}

void AnimatedView::mouseMoveEvent(QMouseEvent* event) {
    showDetails(hits().at(event->position(), kClickReach), event->globalPosition().toPoint());
}

} // namespace wmlab
