#include "app/render/watch/job_graph_painter.h"

#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QPainterPath>

#include <map>

namespace wmlab {
namespace {

QString edgeText(std::optional<Millis> watermark) {
    if (!watermark)
        return "?";
    // A date and its time of day go on two lines.
    return TimeText::isDate(*watermark) ? observedTime(*watermark).replace(u' ', u'\n') : observedTime(*watermark);
}

} // namespace

JobGraphPainter::JobGraphPainter(const Observation& observation, const Holdup& holdup) {
    std::map<int, int> rowsInColumn;
    for (const Vertex& vertex : observation.samples.back()->job->vertices) {
        const std::size_t index = m_nodes.size();
        int column = 0;
        for (const std::size_t input : vertex.inputs)
            column = std::max(column, m_nodes[input].column + 1);
        const auto isInVertex = [index](const SourceHolder& holder) { return holder.gauges.vertex == index; };
        m_nodes.push_back({vertex, column, rowsInColumn[column]++,
                           edgeText(outputOf(observation, observation.samples.size() - 1, index)),
                           holdup.state != Holdup::State::Unknown && std::ranges::any_of(holdup.heldBy, isInVertex)});
    }
}

QRect JobGraphPainter::boxOf(std::size_t vertex, const Theme& theme) const {
    const int line = QFontMetrics(theme.font).height();
    const Node& node = m_nodes[vertex];
    return {line / 2 + node.column * 18 * line, line / 2 + node.row * 4 * line, 11 * line, 7 * line / 2};
}

void JobGraphPainter::paint(QPainter& painter, const Theme& theme, std::size_t chosenVertex) const {
    painter.setFont(theme.font);
    for (std::size_t vertex = 0; vertex < m_nodes.size(); ++vertex) {
        for (const std::size_t input : m_nodes[vertex].vertex.inputs)
            drawEdge(painter, theme, input, vertex);
    }
    for (std::size_t vertex = 0; vertex < m_nodes.size(); ++vertex)
        drawBox(painter, theme, vertex, vertex == chosenVertex);
}

void JobGraphPainter::drawEdge(QPainter& painter, const Theme& theme, std::size_t from, std::size_t to) const {
    const double line = QFontMetrics(theme.font).height();
    const QRectF source = boxOf(from, theme);
    const QRectF target = boxOf(to, theme);
    const QPointF start(source.right(), source.center().y() + line / 2);
    const QPointF bend = start + QPointF(5 * line, 0);
    const QPointF end(target.left(), target.center().y() + line / 2);
    QPainterPath edge(start);
    edge.lineTo(bend);
    edge.cubicTo(bend + QPointF(line, 0), end - QPointF(1.5 * line, 0), end);
    const QColor colour = m_nodes[from].holdsWatermark ? theme.dropped : theme.ink;
    setShapeStyle(painter, colour, colour);
    painter.strokePath(edge, QPen(colour, 2 * theme.scale));
    painter.drawPolygon(QPolygonF{end, end + QPointF(-0.5, -0.2) * line, end + QPointF(-0.5, 0.2) * line});
    painter.drawText(QRectF(start.x() + 4, source.top(), 5.25 * line, start.y() - source.top() - 2),
                     Qt::AlignLeft | Qt::AlignBottom | Qt::TextWordWrap, m_nodes[from].watermark);
}

void JobGraphPainter::drawBox(QPainter& painter, const Theme& theme, std::size_t vertex, bool isChosen) const {
    const Node& node = m_nodes[vertex];
    const int line = QFontMetrics(theme.font).height();
    const QRect box = boxOf(vertex, theme);
    setShapeStyle(painter, isChosen ? QPen(theme.accent, 3 * theme.scale) : QPen(theme.muted),
                  node.holdsWatermark ? theme.holding : theme.panel);
    painter.drawRoundedRect(box, 6, 6);
    const QRect inside = box.adjusted(line / 3, line / 4, -line / 3, -line / 4);
    const auto write = [&](int row, const QFont& font, const QColor& colour, const QString& text) {
        drawText(painter, font, colour, inside.adjusted(0, row * line, 0, 0), Qt::AlignTop,
                 QFontMetrics(font).elidedText(text, Qt::ElideRight, inside.width()));
    };
    // A vertex is a chain of operators. The first is its title, and the others go on the second line.
    const QStringList chain = node.vertex.name.simplified().split(" -> ");
    write(0, theme.bold, theme.ink, chain.front());
    if (chain.size() > 1)
        write(1, theme.font, theme.ink, "→ " + chain.sliced(1).join(" → "));
    write(2, theme.font, theme.muted, Tr::tr("parallelism %1").arg(node.vertex.parallelism));
}

} // namespace wmlab
