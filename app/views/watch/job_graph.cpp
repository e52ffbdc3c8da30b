#include "app/views/watch/job_graph.h"

#include "app/render/theme.h"
#include "core/text/time_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace wmlab {

JobGraphView::JobGraphView() {
    setObjectName("watchGraph");
    setAccessibleName(tr("The job's graph"));
    setFocusPolicy(Qt::StrongFocus);
}

void JobGraphView::present(const Observation& observation, const Holdup& holders, std::size_t chosen) {
    m_nodes.clear();
    m_chosen = chosen;
    const Sample& sample = *observation.samples.back();
    std::map<int, int> rows;
    QRect all;
    for (const Vertex& vertex : sample.job->vertices) {
        const std::size_t index = m_nodes.size();
        int column = 0;
        for (const std::size_t input : vertex.inputs)
            column = std::max(column, m_nodes[input].place.x() + 1);
        const std::optional<Millis> output = outputOf(observation, observation.samples.size() - 1, index);
        const auto isIts = [index](const SourceHolder& holder) { return holder.gauges.vertex == index; };
        // A date and its time of day go on two lines.
        m_nodes.push_back({vertex,
                           {column, rows[column]++},
                           !output                     ? "?"
                           : TimeText::isDate(*output) ? observedTime(*output).replace(u' ', u'\n')
                                                       : observedTime(*output),
                           holders.state != Holdup::State::Unknown && std::ranges::any_of(holders.heldBy, isIts)});
        all |= boxOf(index);
    }
    setMinimumSize(all.right() + fontMetrics().height(), all.bottom() + fontMetrics().height() / 2);
    update();
}

QRect JobGraphView::boxOf(std::size_t vertex) const {
    const int em = fontMetrics().height();
    const QPoint place = m_nodes[vertex].place;
    return {em / 2 + place.x() * 18 * em, em / 2 + place.y() * 4 * em, 11 * em, 7 * em / 2};
}

void JobGraphView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = Theme::of(*this);
    const int em = fontMetrics().height();
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < m_nodes.size(); ++index) {
        for (const std::size_t input : m_nodes[index].vertex.inputs) {
            const QRectF from = boxOf(input);
            const QPointF start(from.right(), from.center().y() + em / 2.0);
            const QPointF bend = start + QPointF(5 * em, 0);
            const QPointF end(boxOf(index).left(), QRectF(boxOf(index)).center().y() + em / 2.0);
            QPainterPath edge(start);
            edge.lineTo(bend);
            edge.cubicTo(bend + QPointF(em, 0), end - QPointF(1.5 * em, 0), end);
            const QColor colour = m_nodes[input].holds ? theme.dropped : theme.ink;
            painter.strokePath(edge, QPen(colour, 2 * theme.scale));
            painter.setPen(colour);
            painter.setBrush(colour);
            painter.drawPolygon(
                QPolygonF{end, end + QPointF(-0.5 * em, -0.2 * em), end + QPointF(-0.5 * em, 0.2 * em)});
            painter.drawText(QRectF(start.x() + 4, from.top(), 5.25 * em, start.y() - from.top() - 2),
                             Qt::AlignLeft | Qt::AlignBottom | Qt::TextWordWrap, m_nodes[input].watermark);
        }
    }
    for (std::size_t index = 0; const Node& node : m_nodes) {
        const QRect box = boxOf(index);
        painter.setPen(index++ == m_chosen ? QPen(theme.accent, 3 * theme.scale) : QPen(theme.muted));
        painter.setBrush(node.holds ? theme.holding : theme.panel);
        painter.drawRoundedRect(box, 6, 6);
        const QRect inside = box.adjusted(em / 3, em / 4, -em / 3, -em / 4);
        // The first operator names a chain, and the second line has the rest.
        const QString name = node.vertex.name.simplified();
        const QString rest = name.section(" -> ", 1);
        const auto line = [&](int number, const QFont& font, const QColor& colour, const QString& text) {
            painter.setFont(font);
            painter.setPen(colour);
            painter.drawText(inside.adjusted(0, number * em, 0, 0),
                             painter.fontMetrics().elidedText(text, Qt::ElideRight, inside.width()));
        };
        line(0, theme.bold, theme.ink, name.section(" -> ", 0, 0));
        line(1, theme.font, theme.ink, rest.isEmpty() ? QString() : "→ " + QString(rest).replace(" -> ", " → "));
        line(2, theme.font, theme.muted, tr("parallelism %1").arg(node.vertex.parallelism));
    }
}

void JobGraphView::mousePressEvent(QMouseEvent* event) {
    for (std::size_t index = 0; index < m_nodes.size(); ++index) {
        if (boxOf(index).contains(event->position().toPoint()))
            return emit chosen(index);
    }
}

void JobGraphView::keyPressEvent(QKeyEvent* event) {
    const bool goesBack = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up;
    if (m_nodes.empty() || (!goesBack && event->key() != Qt::Key_Right && event->key() != Qt::Key_Down))
        return QWidget::keyPressEvent(event);
    emit chosen((m_chosen + (goesBack ? m_nodes.size() - 1 : 1)) % m_nodes.size());
}

} // namespace wmlab
