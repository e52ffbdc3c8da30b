#include "app/render/time_plot/time_plot_painter.h"

#include "app/render/marks.h"
#include "app/render/time_plot/comparison_painter.h"
#include "app/render/time_plot/dropped_events.h"
#include "app/render/time_plot/scene.h"
#include "core/base/parallel.h"
#include "core/query/stragglers.h"
#include "core/text/tr.h"

#include <QRegularExpression>

#include <cmath>

namespace wmlab {
namespace {

constexpr double kLaneGap = 8;

QString dateOf(const TimeText& text, Millis time) {
    return TimeText::isDate(time) ? text.fullTime(time).left(10) : QString();
}

Millis firstShown(const Run& run, const Frame& frame) {
    return std::clamp(frame.firstAt(), run.settings().start, run.scenario().until());
}

QString withDate(const QString& title, const TimeText& text, Millis time) {
    return TimeText::isDate(time) ? QString("%1 (%2, %3)").arg(title, dateOf(text, time), text.zone().id()) : title;
}

/// At round lags, no nearer to each other than `room` pixels.
std::vector<Tick> bentTicks(const Frame& frame, double pixels, double room) {
    std::vector<Tick> ticks;
    for (const Millis lag :
         {Millis{0}, kMinute, kHour, kDay, 10 * kSecond, 10 * kMinute, kSecond, 365 * kDay, 30 * kDay, 6 * kHour}) {
        for (const Millis each : {lag, -lag}) {
            const double offset = frame.offsetOfValue(frame.up.origin + each);
            const auto isNear = [&](const Tick& tick) {
                return std::abs(tick.value - offset) * pixels / frame.up.span() < room;
            };
            if (offset >= frame.up.lower && offset <= frame.up.upper && std::ranges::none_of(ticks, isNear))
                ticks.push_back({offset, durationText(each)});
        }
    }
    return ticks;
}

QString tagText(const Run& run, const Frame& frame, Millis playhead) {
    static const QRegularExpression beforeTimeOfDay(" (?=\\d\\d:)");
    if (run.settings().time == TimeCharacteristic::Processing)
        return Tr::tr("clock\n%1")
            .arg(TimeText(run.scenario()).time(playhead + clockShift(run)).replace(beforeTimeOfDay, "\n"));
    const Millis watermark = run.watermarkAt(playhead);
    if (watermark == kMinWatermark)
        return Tr::tr("no watermark\nyet");
    if (frame.isBent && frame.up.origin == 0 && watermark != kMaxWatermark)
        return (watermark > playhead ? Tr::tr("watermark\n%1") : Tr::tr("watermark\n%1 behind"))
            .arg(watermarkLagText(playhead, watermark));
    return Tr::tr("watermark\n%1").arg(TimeText(run.scenario()).time(watermark).replace(beforeTimeOfDay, "\n"));
}

void drawHint(const Scene& scene, const QString& hint) {
    const QRectF room = scene.frame.area.adjusted(12, 0, -12, 0);
    constexpr int kFlags = Qt::AlignCenter | Qt::TextWordWrap;
    scene.painter.setFont(scene.theme.font);
    scene.painter.fillRect(scene.painter.boundingRect(room, kFlags, hint), scene.theme.background);
    scene.painter.setPen(scene.theme.muted);
    scene.painter.drawText(room, kFlags, hint);
}

} // namespace

void TimePlotPainter::chooseLanes(const Run& run, const ViewState& state, Millis playhead) {
    const Theme& theme = state.theme;
    std::vector<Lane> all = lanesOf(run);
    // A lone lane that cannot go idle only repeats the dots, so in a low view it gives way to them.
    constexpr int kLinesOfLowView = 22;
    if (all.size() == 1 && !run.settings().streams[0].strategy.idleness &&
        run.input().eventCount() == run.input().size() && !run.reading().caughtUpAt() &&
        state.size.height() < kLinesOfLowView * QFontMetrics(theme.font).height())
        all.clear();
    constexpr std::size_t kMostInOrder = 8;
    constexpr std::size_t kStragglers = 3;
    const double room = (m_lanesAreOpen ? 0.55 : 0.3) * state.size.height();
    const auto fitting = static_cast<std::size_t>(std::max(room / (13 * theme.scale), 3.0));
    if (all.size() <= std::min(fitting, kMostInOrder)) {
        m_lanes = all;
    } else {
        // Lanes are ranked as they stand at the end, so that they keep their places while the playhead moves.
        const std::size_t most = m_lanesAreOpen ? fitting - 1 : std::min(fitting - 1, kStragglers);
        // A backlog has caught up by then, so there it is as they stand when state is at its peak.
        const Millis end =
            run.scenario().hasBacklog() && run.reading().unreadCount() == 0 && run.history().peak.held > 0
                ? run.history().peak.at
                : run.scenario().until() - (run.settings().finish ? 1 : 0);
        m_lanes = furthestBehind(run, all, end, most);
        // In a backlog the one that races ahead matters as much.
        if (const std::vector<Lane> ranked =
                run.scenario().hasBacklog() ? furthestBehind(run, all, end, all.size()) : m_lanes;
            ranked.size() > m_lanes.size())
            m_lanes.back() = ranked.back();
        else if (const std::optional<Lane> holder = holderAt(run, playhead);
                 holder && std::ranges::count(m_lanes, *holder) == 0)
            m_lanes.back() = *holder;
    }
    m_hiddenLanes = all.size() - m_lanes.size();
    m_hasBand = all.size() > std::min(fitting, kMostInOrder);
    m_laneHeight = std::floor(
        std::clamp((m_lanesAreOpen ? 1 : 0.6) * room / static_cast<double>(std::max<std::size_t>(laneRows(), 1)),
                   13 * theme.scale, (m_hasBand ? 18 : 26) * theme.scale));
}

QRectF TimePlotPainter::bandRect() const {
    return m_hasBand ? laneRect(m_lanes.size()).adjusted(-frame().area.left(), 0, 0, 0) : QRectF();
}

QRectF TimePlotPainter::laneRect(std::size_t lane) const {
    const QRectF& area = frame().area;
    return {area.left(), area.bottom() + kLaneGap + static_cast<double>(lane) * m_laneHeight, area.width(),
            m_laneHeight};
}

QString TimePlotPainter::bandName() const {
    if (!m_hasBand)
        return {};
    const QString more = m_hiddenLanes > 0 ? Tr::tr("%1 more").arg(countText(m_hiddenLanes)) : Tr::tr("fold");
    return (m_lanesAreOpen ? "− " : "+ ") + more;
}

QStringList TimePlotPainter::notes(const Run& run, const ViewState& state) const {
    QStringList notes;
    if (run.stageIndex() > 0)
        notes << Tr::tr("The events are the results of stage %1.").arg(run.stageIndex() - 1);
    if (state.key && !run.stage().keyed)
        notes << Tr::tr("This stage is not keyed, so its windows count all keys.");
    if (frame().lag && run.scenario().origin.arrivals != Arrivals::Given)
        notes << Tr::tr("Arrival times were assumed.");
    if (const QString note = comparisonNote(state); !note.isEmpty())
        notes << note;
    return notes;
}

ChartAxis TimePlotPainter::verticalAxis(const Run& run, const Theme& theme, int pixels) const {
    const TimeText text(run.scenario());
    TimeAxis axis = frame().up;
    const auto room = [line = QFontMetricsF(theme.font).height()](const QString&) { return 2.6 * line; };
    if (!frame().lag) {
        QString title =
            run.settings().time == TimeCharacteristic::Ingestion ? Tr::tr("ingestion time") : Tr::tr("event time");
        // The other axis gives the date, unless it is another.
        if (const QString date = dateOf(text, axis.origin);
            !date.isEmpty() && date != dateOf(text, firstShown(run, frame())))
            title = QString("%1 (%2)").arg(title, date);
        return {axis.lower, axis.upper, title,
                timeTicks(
                    axis, pixels, text.utcOffset(axis.origin), [&](Millis time) { return text.time(time); }, room)};
    }
    const bool relative = areDifferentClocks(m_viewport.fit().median);
    axis.origin = relative ? 0 : axis.origin;
    return {axis.lower, axis.upper, relative ? Tr::tr("lag, from its median") : Tr::tr("arrival − event time"),
            frame().isBent ? bentTicks(frame(), pixels, room({}) / 2) : timeTicks(axis, pixels, 0, durationText, room)};
}

ChartAxis TimePlotPainter::horizontalAxis(const Run& run, const Theme& theme) const {
    const TimeText text(run.scenario());
    TimeAxis axis = frame().across;
    axis.origin += clockShift(run);
    const QFontMetricsF metrics(theme.font);
    return {axis.lower, axis.upper,
            withDate(Tr::tr("processing time"), text, firstShown(run, frame()) + clockShift(run)),
            timeTicks(
                axis, frame().area.width(), text.utcOffset(axis.origin), [&](Millis time) { return text.time(time); },
                [&](const QString& label) { return metrics.horizontalAdvance(label) + 1.8 * metrics.height(); })};
}

ChartLayout TimePlotPainter::layOut(const Run& run, const ViewState& state, const Colouring& colouring,
                                    Millis playhead) {
    const Theme& theme = state.theme;
    const int width = state.size.width();
    m_viewport.update(run, state.isLive, playhead);
    chooseLanes(run, state, playhead);
    m_legend = Legend(run, colouring, theme, notes(run, state), width);
    const QFontMetrics bold(theme.bold);

    ChartLayout layout;
    layout.gapBelow = static_cast<int>(kLaneGap + m_laneHeight * static_cast<double>(laneRows()));
    const int top = m_legend.height() + bold.height();
    const int height = std::max(20, state.size.height() - top - layout.gapBelow - Chart::heightOfX(theme));
    layout.y = verticalAxis(run, theme, height);
    int left = Chart::widthOfY(layout.y, theme);
    for (const Lane& lane : m_lanes)
        left = std::max(left, std::min(bold.horizontalAdvance(laneName(run, lane)) + 14, width / 4));
    // Room for the watermark's tag that does not change as the playhead moves.
    const QString widest = TimeText::isDate(run.watermarkAt(kMaxWatermark - 1)) ||
                                   TimeText::isDate(run.input().empty() ? 0 : run.timestampOf(0))
                               ? "00:00:00.000"
                               : "0000.000 s";
    const auto right =
        static_cast<int>(std::max({tagSize(theme, widest).width(), tagSize(theme, Tr::tr("no watermark\nyet")).width(),
                                   tagSize(theme, tagText(run, frame(), playhead)).width()}) +
                         8);
    layout.area = QRect(left, top, std::max(20, width - left - right), height);
    m_viewport.setArea(layout.area);
    layout.x = horizontalAxis(run, theme);
    return layout;
}

void TimePlotPainter::paint(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment,
                            HitMap& hits, const std::optional<Ghost>& ghost) {
    const Colouring colouring(run, state.colourBy);
    const ChartLayout layout = layOut(run, state, colouring, moment.playhead);
    const Theme& theme = state.theme;
    const QRectF& area = frame().area;
    const TimeText text(run.scenario());
    LabelPlacer labels(area.adjusted(0, 0, state.size.width() - area.right() - 2, 0));
    for (const Tick& line : layout.y.ticks)
        labels.noteGridLine(area.bottom() - (line.value - frame().up.lower) * area.height() / frame().up.span());
    const Scene scene{painter,
                      theme,
                      run,
                      text,
                      colouring,
                      frame(),
                      moment.playhead,
                      state.showsFuture,
                      state.key,
                      state.selection,
                      m_lanes,
                      m_viewport.fit().usual,
                      labels,
                      hits};

    // While this thread paints one layer, others read the next from the run.
    EventLayers events;
    DroppedEvents dropped;
    std::vector<LineReader> lines = watermarkLines(scene);
    if (state.compared && scene.hasWatermark())
        lines.insert(lines.begin(), ghostLine(scene, *state.compared));
    std::vector<Layer> staircases(lines.size());
    parallelFor(3 + lines.size(), [&](std::size_t part) {
        if (part == 0) {
            painter.fillRect(state.rect(), theme.background);
            m_chart.draw(painter, state.size, layout, theme);
            m_legend.draw(painter, theme);
            painter.setClipRect(area.adjusted(0, 0, 2 * theme.scale, 0));
            drawRestarts(scene);
            drawWindows(scene);
        } else if (part == 1) {
            events = readEvents(scene);
        } else if (part == 2) {
            dropped = readDropped(scene);
        } else {
            staircases[part - 3] = lines[part - 3]();
        }
    });

    Layer lanes;
    // Translated here, since another thread may have another language.
    const QString band = bandName();
    parallelFor(2, [&](std::size_t part) {
        if (part == 1) {
            lanes = readLanes(scene, laneRect(0).top(), m_laneHeight, band);
            return;
        }
        events.belowLines();
        for (const Layer& staircase : staircases)
            staircase();
        drawSelectedStep(scene);
        // A mark on the edge is drawn whole.
        painter.setClipRect(area.adjusted(-6 * theme.scale, -6 * theme.scale, 6 * theme.scale, 6 * theme.scale));
        if (state.compared)
            drawChangedFates(scene, *state.compared);
        if (ghost)
            drawGhost(scene, *ghost);
        events.aboveLines(dropped);
        painter.setClipping(false);
    });
    lanes();
    drawPlayhead(scene);
    labels.draw(painter, theme);
    if (ghost)
        drawGhostTimes(scene, *ghost, laneRect(laneRows()).top());
    if (run.input().empty())
        drawHint(scene, state.hint);
}

void TimePlotPainter::drawPlayhead(const Scene& scene) const {
    const QRectF& area = frame().area;
    // The axis ends at the last eventful time, so a playhead beyond it is drawn there.
    const double x = frame().x(frame().lastAt() < scene.playhead ? std::min(scene.playhead, endOfActivity(scene.run))
                                                                 : scene.playhead);
    if (x < area.left() - 1 || x > area.right() + 1)
        return;
    QPainter& painter = scene.painter;
    const QRectF line(std::round(x), area.top(), std::round(scene.theme.scale),
                      laneRect(laneRows()).top() - area.top());
    painter.fillRect(line, scene.theme.muted);
    scene.labels.avoid(line);
    painter.setFont(scene.theme.bold);
    painter.setPen(scene.theme.ink);
    painter.drawText(QRectF(x, area.top(), 0, 0), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip, Tr::tr("now"));

    const QString text = tagText(scene.run, frame(), scene.playhead);
    const QSizeF size = tagSize(scene.theme, text);
    const double y = scene.hasWatermark()
                         ? frame().y(scene.playhead, scene.run.watermarkAt(scene.playhead)) - size.height() / 2
                         : area.top();
    const QRectF tag(QPointF(x + 7, std::clamp(y, area.top(), std::max(area.top(), area.bottom() - size.height()))),
                     size);
    drawTag(painter, scene.theme, tag, text);
    scene.labels.avoid(tag);
}

} // namespace wmlab
