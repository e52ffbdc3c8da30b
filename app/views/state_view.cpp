#include "app/views/state_view.h"

#include "app/render/label_placer.h"
#include "core/engine/summary.h"
#include "core/formats/api_rules.h"
#include "core/formats/json_fields.h"
#include "core/query/lanes.h"
#include "core/text/run_text.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QMouseEvent>
#include <QPainter>

namespace wmlab {
namespace {

QString heldText(const Run& run, std::size_t held) {
    const QString count = (isJoin(run.stage())       ? Tr::tr("%1 rows")
                           : setsTimers(run.stage()) ? Tr::tr("%1 timers")
                                                     : Tr::tr("%1 windows"))
                              .arg(countText(held));
    return run.stageCount() > 1 ? Tr::tr("%1 in stage %2").arg(count, QString::number(run.stageIndex())) : count;
}

/// The stages of the run that this one is compared with, marked true, and then this run's own.
std::vector<std::pair<Run, bool>> stagesShown(const Run& run, const ViewState& state) {
    std::vector<std::pair<Run, bool>> stages;
    for (std::size_t stage = 0; state.compared && stage < state.compared->before->stageCount(); ++stage)
        stages.emplace_back(state.compared->before->atStage(stage), true);
    for (std::size_t stage = 0; stage < run.stageCount(); ++stage)
        stages.emplace_back(run.atStage(stage), false);
    return stages;
}

QString otherName(const ViewState& state) {
    const Settings& settings = state.compared->before->settings();
    return state.comparison == Baseline::Mode::KeptRun    ? Tr::tr("pinned")
           : state.comparison == Baseline::Mode::OtherApi ? apiName(settings.api)
                                                          : "Flink " + qNameOf(settings.flink);
}

} // namespace

double StatePainter::x(const Run& run, Millis at) const {
    return m_area.left() + static_cast<double>(saturatedDifference(at, run.settings().start)) * m_area.width() / m_span;
}

double StatePainter::y(std::size_t held) const {
    return m_area.bottom() - static_cast<double>(held) * m_area.height() / m_most;
}

Millis StatePainter::elapsedAt(double x) const {
    return TimeAxis{}.timeAt(std::max(0.0, x - m_area.left()) * m_span / std::max(m_area.width(), 1.0));
}

PlotLayout StatePainter::layOut(const Run& run, const ViewState& state) {
    const QFontMetrics metrics(state.theme.font);
    const int line = metrics.height();
    std::size_t most = 1;
    m_span = kSecond;
    for (const auto& [stage, isOther] : stagesShown(run, state)) {
        most = std::max(most, stage.history().peak.held);
        // When a backlog is compared with its live run, the hours of that one would squeeze the catching up into a
        // line, so they are left out.
        if (!isOther || stage.scenario().hasBacklog() == run.scenario().hasBacklog())
            m_span = std::max(
                m_span, 1.02 * static_cast<double>(saturatedDifference(endOfActivity(stage), stage.settings().start)));
    }
    const int tall = std::max(20, state.size.height() - line - Axes::heightOfX(state.theme));
    const PlotAxis counts = countAxis(most + most / 12, Tr::tr("held in state"), tall, line);
    m_most = counts.upper;
    const int left = Axes::widthOfY(counts, state.theme);
    const QRect area(left, line, std::max(20, state.size.width() - left - 2 * line), tall);
    m_area = area;
    const auto room = [&](const QString& label) { return metrics.horizontalAdvance(label) + 2.0 * line; };
    return {area,
            0,
            {0, m_span, Tr::tr("time since the job started"),
             timeTicks({0, 0, m_span}, area.width(), 0, durationText, room)},
            counts};
}

/// A staircase with a step for each pixel. The peak is on it, however brief.
QPolygonF StatePainter::curve(const Run& run, Millis end) const {
    const StatePeak& peak = run.history().peak;
    QPolygonF points{QPointF(m_area.left(), y(0))};
    Millis last = kMinWatermark;
    for (int column = 0; last < end && column <= m_area.width(); ++column) {
        const double place = m_area.left() + column;
        const Millis at = std::min(end, saturatedDifference(run.settings().start, -elapsedAt(place)));
        const double before = points.back().y();
        points << QPointF(place, before);
        if (peak.held > 0 && peak.at > last && peak.at <= at)
            points << QPointF(place, y(peak.held));
        points << QPointF(place, y(countsAt(run, at).held));
        last = at;
    }
    // A level stretch is one piece, and not one for each column.
    QPolygonF corners;
    for (const QPointF& point : std::as_const(points)) {
        if (const qsizetype count = corners.size();
            count > 1 && corners[count - 1].y() == point.y() && corners[count - 2].y() == point.y())
            corners.removeLast();
        corners << point;
    }
    return corners;
}

void StatePainter::paint(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment) {
    const Theme& theme = state.theme;
    const double line = QFontMetricsF(theme.font).height();
    painter.fillRect(state.rect(), theme.background);
    m_axes.draw(painter, state.size, layOut(run, state), theme);
    LabelPlacer labels(m_area);
    for (const auto& [stage, isOther] : stagesShown(run, state)) {
        const QColor own = run.stageCount() > 1 ? theme.partition(static_cast<int>(stage.stageIndex())) : theme.accent;
        const QColor colour = isOther ? mixed(theme.background, theme.muted, 0.8) : own;
        const QPolygonF points = curve(stage, isOther ? stage.scenario().until() : moment.playhead);
        painter.setRenderHint(QPainter::Antialiasing, false);
        for (qsizetype index = 1; index < points.size(); ++index) {
            const QRectF piece = QRectF(points[index - 1], points[index]).normalized();
            const double half = (isOther ? 1 : 1.5) * theme.scale;
            if (!isOther && piece.width() > 0)
                painter.fillRect(QRectF(piece.topLeft(), QPointF(piece.right(), m_area.bottom())),
                                 withAlpha(colour, 0.12));
            painter.fillRect(piece.adjusted(-half, -half, half, half), colour);
            labels.avoid(piece.adjusted(-half, -half, half, half));
        }
        const StatePeak& peak = stage.history().peak;
        if (peak.held == 0 || (!isOther && peak.at > moment.playhead))
            continue;
        const QPointF top(std::min(x(stage, peak.at), m_area.right()), y(peak.held));
        const QString text = Tr::tr("peak: %1").arg(heldText(stage, peak.held));
        const QRectF above(top.x(), top.y() - 4.3 * line, 24 * line, 4 * line);
        labels.add({{isOther ? Tr::tr("%1: %2").arg(otherName(state), text) : text},
                    {{above & m_area, Qt::AlignBottom},
                     {above.translated(-above.width(), 0) & m_area, Qt::AlignRight | Qt::AlignBottom},
                     {m_area}},
                    isOther ? theme.muted : colour,
                    true,
                    LabelPlacer::Rank::Singled});
    }
    const double now = std::min(x(run, moment.playhead), m_area.right());
    painter.fillRect(QRectF(now, m_area.top(), theme.scale, m_area.height()), theme.muted);
    labels.avoid(QLineF(now, m_area.top(), now, m_area.bottom()), 2);
    painter.setFont(theme.bold);
    painter.setPen(theme.ink);
    painter.drawText(QRectF(now, 0, 0, m_area.top()),
                     Qt::AlignVCenter | Qt::TextDontClip | (now < m_area.center().x() ? Qt::AlignLeft : Qt::AlignRight),
                     Tr::tr("now: %1").arg(heldText(run, countsAt(run, moment.playhead).held)));
    labels.draw(painter, theme);
}

void StateView::paint(QPainter& painter, const ViewState& state, const ViewMoment& moment, HitMap& /*hits*/) {
    m_painter.paint(painter, *document().run(), state, moment);
}

void StateView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton))
        document().setPlayhead(
            saturatedDifference(document().run()->settings().start, -m_painter.elapsedAt(event->position().x())));
}

} // namespace wmlab
