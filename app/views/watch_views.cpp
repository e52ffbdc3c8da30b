#include "app/views/watch_views.h"

#include <QMouseEvent>

namespace wmlab {

JobGraphView::JobGraphView() {
    setObjectName("watchGraph");
    setAccessibleName(tr("The job's graph"));
    setFocusPolicy(Qt::StrongFocus);
}

void JobGraphView::present(const Observation& observation, const Holdup& holdup, std::size_t chosen) {
    m_painter = JobGraphPainter(observation, holdup);
    m_chosen = chosen;
    QRect all;
    for (std::size_t vertex = 0; vertex < m_painter.vertexCount(); ++vertex)
        all |= boxOf(vertex);
    setMinimumSize(all.right() + fontMetrics().height(), all.bottom() + fontMetrics().height() / 2);
    update();
}

void JobGraphView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = Theme::of(*this);
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    m_painter.paint(painter, theme, m_chosen);
}

void JobGraphView::mousePressEvent(QMouseEvent* event) {
    for (std::size_t index = 0; index < m_painter.vertexCount(); ++index) {
        if (boxOf(index).contains(event->position().toPoint()))
            return emit chosen(index);
    }
}

void JobGraphView::keyPressEvent(QKeyEvent* event) {
    const bool goesBack = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up;
    const std::size_t count = m_painter.vertexCount();
    if (count == 0 || (!goesBack && event->key() != Qt::Key_Right && event->key() != Qt::Key_Down))
        return QWidget::keyPressEvent(event);
    emit chosen((m_chosen + (goesBack ? count - 1 : 1)) % count);
}

LagChart::LagChart() {
    setAccessibleName(tr("Observed lag"));
    setMinimumHeight(10 * fontMetrics().height());
}

void LagChart::present(const Observation& observation, std::optional<std::size_t> vertex) {
    m_painter.setObservation(observation, vertex);
    update();
}

void LagChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_painter.paint(painter, size(), Theme::of(*this));
}

} // namespace wmlab
