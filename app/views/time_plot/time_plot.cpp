#include "app/views/time_plot/time_plot.h"

#include "app/views/marks.h"
#include "app/views/time_plot/comparison_painter.h"
#include "app/views/time_plot/scene.h"

#include <QRegularExpression>

#include <cmath>

namespace wmlab {
namespace {

constexpr double kLaneGap = 8;

/// Paced arrivals count from 0 while timestamps may be dates, and a lag of fifty years says nothing.
bool isRelativeLag(const Fit& fit) {
    return std::abs(fit.median) > 10 * kDay;
}

QString dateOf(const TimeText& text, Millis time) {
    return TimeText::isDate(time) ? text.fullTime(time).left(10) : QString();
}

QString withDate(const QString& title, const TimeText& text, Millis time) {
    return TimeText::isDate(time) ? QString("%1 (%2, %3)").arg(title, dateOf(text, time), text.zone().id()) : title;
}

} // namespace

TimePlot::TimePlot(Document& document, bool lag) : PlotView(document), m_viewport(lag) {
    setAccessibleName(lag ? tr("Lag plot") : tr("Timeline plot"));
    setMinimumSize(320, 200);
    connect(&document, &Document::runChanged, this, [this] { m_hits.clear(); });
    connect(&document, &Document::displayChanged, this, &TimePlot::replot);
    connect(&document, &Document::runErrorChanged, this, &TimePlot::replot);
    connect(&document, &Document::opened, this, &TimePlot::fit);
    connect(&document, &Document::liveChanged, this, &TimePlot::fit);
    connect(&document, &Document::revealRequested, this, &TimePlot::revealSelection);
    connect(&document, &Document::playheadChanged, this, [this] {
        if (m_drag != Drag::Scrub)
            m_viewport.bringIntoSight(this->document().playhead());
    });
}

void TimePlot::fit() {
    m_viewport.reset();
    replot();
}

void TimePlot::revealSelection() {
    const Run& run = *document().run();
    const auto [kind, index] = document().selection();
    switch (kind) {
    case Selection::Kind::None: return;
    case Selection::Kind::Record: m_viewport.bringIntoSight(run.input().at()[index]); break;
    case Selection::Kind::Window: m_viewport.bringIntoSight(run.openedAt(run.history().windows[index])); break;
    case Selection::Kind::Step: m_viewport.bringIntoSight(run.steps()[index].at); break;
    case Selection::Kind::Result: m_viewport.bringIntoSight(run.history().results[index].at); break;
    }
    replot();
}

void TimePlot::chooseLanes(const Theme& theme) {
    const Run& run = *document().run();
    const std::vector<Lane> all = lanesOf(run);
    const double room = 0.3 * height();
    const auto most = static_cast<std::size_t>(std::clamp(room / (13 * theme.scale), 2.0, 16.0));
    m_lanes.assign(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(most, all.size())));
    m_hiddenLanes = all.size() - m_lanes.size();
    // Whatever else is left out, the lane that matters is shown.
    const std::optional<Lane> holder = holderAt(run, document().playhead());
    if (holder && m_hiddenLanes > 0 && std::find(m_lanes.begin(), m_lanes.end(), *holder) == m_lanes.end())
        m_lanes.back() = *holder;
    m_laneHeight =
        std::floor(std::clamp(0.6 * room / static_cast<double>(m_lanes.size()), 13 * theme.scale, 26 * theme.scale));
}

QRectF TimePlot::laneRect(std::size_t lane) const {
    const QRectF& area = frame().area;
    return {area.left(), area.bottom() + kLaneGap + static_cast<double>(lane) * m_laneHeight, area.width(),
            m_laneHeight};
}

QStringList TimePlot::notes() const {
    QStringList notes;
    if (frame().lag && document().run()->scenario().origin.arrivals != Arrivals::Given)
        notes << tr("Arrival times were assumed.");
    if (m_hiddenLanes > 0)
        notes << tr("Lanes not shown: %1.").arg(countText(m_hiddenLanes));
    if (const QString note = comparisonNote(document().pin()); !note.isEmpty())
        notes << note;
    return notes;
}

PlotAxis TimePlot::verticalAxis(const Theme& theme, int pixels) const {
    const Run& run = *document().run();
    const TimeText text(run.scenario());
    TimeAxis axis = frame().up;
    const auto room = [line = QFontMetricsF(theme.font).height()](const QString&) { return 2.6 * line; };
    if (!frame().lag) {
        QString title = run.settings().time == TimeCharacteristic::Ingestion ? tr("ingestion time") : tr("event time");
        // The other axis gives the date, unless it is another.
        if (const QString date = dateOf(text, axis.origin);
            !date.isEmpty() && date != dateOf(text, frame().across.origin))
            title = QString("%1 (%2)").arg(title, date);
        return {axis.lower, axis.upper, title,
                timeTicks(
                    axis, pixels, text.utcOffset(axis.origin), [&](Millis time) { return text.time(time); }, room)};
    }
    const bool relative = isRelativeLag(m_viewport.fit());
    axis.origin = relative ? 0 : axis.origin;
    return {axis.lower, axis.upper, relative ? tr("lag, from its median") : tr("arrival − event time"),
            timeTicks(axis, pixels, 0, durationText, room)};
}

PlotAxis TimePlot::horizontalAxis(const Theme& theme) const {
    const TimeText text(document().run()->scenario());
    const TimeAxis& axis = frame().across;
    const QFontMetricsF metrics(theme.font);
    return {axis.lower, axis.upper, withDate(tr("processing time"), text, axis.origin),
            timeTicks(
                axis, frame().area.width(), text.utcOffset(axis.origin), [&](Millis time) { return text.time(time); },
                [&](const QString& label) { return metrics.horizontalAdvance(label) + 1.8 * metrics.height(); })};
}

QString TimePlot::tagText() const {
    const Run& run = *document().run();
    const Millis watermark = run.watermarkAt(document().playhead());
    if (watermark == kMinWatermark)
        return tr("no watermark\nyet");
    return tr("watermark\n%1")
        .arg(TimeText(run.scenario()).time(watermark).replace(QRegularExpression(" (?=\\d\\d:)"), "\n"));
}

PlotLayout TimePlot::layOut(const Theme& theme) {
    const Run& run = *document().run();
    m_viewport.update(document());
    chooseLanes(theme);
    m_legend = Legend(run, theme, notes(), width());
    const QFontMetrics bold(theme.bold);

    PlotLayout layout;
    layout.gapBelow = static_cast<int>(kLaneGap + m_laneHeight * static_cast<double>(m_lanes.size()));
    const int top = m_legend.height() + bold.height();
    const int height = std::max(20, this->height() - top - layout.gapBelow - heightOfXAxis(theme));
    layout.y = verticalAxis(theme, height);
    int left = widthOfYAxis(layout.y, theme);
    for (const Lane& lane : m_lanes)
        left = std::max(left, std::min(bold.horizontalAdvance(laneName(run, lane)) + 14, width() / 4));
    // Room for the watermark's tag that does not change as the playhead moves.
    const QString widest = TimeText::isDate(run.watermarkAt(kMaxWatermark - 1)) ||
                                   TimeText::isDate(run.input().empty() ? 0 : run.timestampOf(0))
                               ? "00:00:00.000"
                               : "0000.000 s";
    const auto right =
        static_cast<int>(std::max({tagSize(theme, widest).width(), tagSize(theme, tr("no watermark\nyet")).width(),
                                   tagSize(theme, tagText()).width()}) +
                         8);
    layout.area = QRect(left, top, std::max(20, width() - left - right), height);
    m_viewport.setArea(layout.area);
    layout.x = horizontalAxis(theme);
    m_gridLines = layout.y.ticks;
    return layout;
}

void TimePlot::paintPlot(QPainter& painter, const Theme& theme, bool vector) {
    const Run& run = *document().run();
    const QRectF& area = frame().area;
    const TimeText text(run.scenario());
    LabelPlacer labels(area.adjusted(0, 0, width() - area.right() - 2, 0));
    m_hits.clear();
    const Scene scene{painter,
                      theme,
                      vector,
                      run,
                      text,
                      frame(),
                      document().playhead(),
                      document().showsFuture(),
                      document().keyFilter(),
                      document().selection(),
                      m_lanes,
                      m_viewport.fit().usual,
                      labels,
                      m_hits};
    for (const Tick& line : m_gridLines)
        labels.noteGridLine(area.bottom() - (line.value - frame().up.lower) * area.height() / frame().up.span());

    drawLanes(scene, laneRect(0).top(), m_laneHeight, [&] {
        painter.setClipRect(area.adjusted(0, 0, 2 * theme.scale, 0));
        drawWindows(scene);
        drawEvents(scene, [&] {
            drawGhost(scene, document().pin());
            drawWatermarks(scene);
            // A mark on the edge is drawn whole.
            painter.setClipRect(area.adjusted(-6 * theme.scale, -6 * theme.scale, 6 * theme.scale, 6 * theme.scale));
            drawChangedFates(scene, document().pin());
        });
        painter.setClipping(false);
    });
    drawPlayhead(scene);
    labels.draw(painter, theme);
    m_legend.draw(painter, theme);

    if (run.input().empty() && !document().isRunning()) {
        const QString hint = document().hasFailed() ? tr("The run failed, so nothing is drawn. Records kept: %1.")
                                                          .arg(countText(document().scenario().input.size()))
                                                    : tr("Type an event below, such as a 15, or open a recording.");
        const QRectF place =
            painter.boundingRect(area.adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
        painter.fillRect(place, theme.background);
        painter.setPen(theme.muted);
        painter.drawText(area.adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
    }
    if (m_drag == Drag::Measure)
        drawMeasure(scene);
}

void TimePlot::drawPlayhead(const Scene& scene) const {
    const QRectF& area = frame().area;
    const double x = frame().x(scene.playhead);
    if (x < area.left() - 1 || x > area.right() + 1)
        return;
    QPainter& painter = scene.painter;
    const QRectF line(std::round(x), area.top(), std::round(scene.theme.scale),
                      laneRect(m_lanes.size()).top() - area.top());
    painter.fillRect(line, scene.theme.muted);
    scene.labels.avoid(line);
    painter.setFont(scene.theme.bold);
    painter.setPen(scene.theme.ink);
    painter.drawText(QRectF(x, area.top(), 0, 0), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip, tr("now"));

    const QSizeF size = tagSize(scene.theme, tagText());
    const double y = frame().y(scene.playhead, scene.run.watermarkAt(scene.playhead)) - size.height() / 2;
    const QRectF tag(QPointF(x + 7, std::clamp(y, area.top(), std::max(area.top(), area.bottom() - size.height()))),
                     size);
    drawTag(painter, scene.theme, tag, tagText());
    scene.labels.avoid(tag);
}

void TimePlot::drawMeasure(const Scene& scene) const {
    const QRectF span = QRectF(m_pressedAt, m_draggedTo).normalized();
    scene.painter.fillRect(span.adjusted(0, 0, 1, 1), withAlpha(scene.theme.accent, 0.2));
    const auto length = [](double offset) { return durationText(TimeAxis{}.timeAt(std::abs(offset) + 0.5)); };
    const QString text = tr("across %1\nup %2")
                             .arg(length(frame().offsetAtX(span.right()) - frame().offsetAtX(span.left())),
                                  length(frame().offsetAtY(span.top()) - frame().offsetAtY(span.bottom())));
    const QSizeF size = tagSize(scene.theme, text);
    const QPointF corner(std::max(0.0, std::min(m_draggedTo.x() + 12, width() - size.width())),
                         std::max(0.0, std::min(m_draggedTo.y() + 12, height() - size.height())));
    drawTag(scene.painter, scene.theme, {corner, size}, text);
}

} // namespace wmlab
