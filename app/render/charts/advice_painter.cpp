#include "app/render/charts/advice_painter.h"

#include "app/render/label_placer.h"
#include "core/analysis/explain/explanations.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <cmath>

namespace wmlab {
namespace {

/// A click this near the advised delay means it.
constexpr double kSnapPixels = 6;

QString headlineOf(const AdviceState& shown) {
    if (!shown.targetError.isEmpty())
        return shown.targetError;
    if (shown.advice.curve.empty() && shown.advice.reason.isEmpty())
        return Tr::tr("Working…");
    return withUnitsBound(adviceText(shown.advice));
}

} // namespace

double AdvicePainter::x(Millis delay) const {
    return m_area.left() + static_cast<double>(delay) * m_area.width() / m_delays.upper;
}

double AdvicePainter::yOfLate(std::size_t late) const {
    return m_area.bottom() - static_cast<double>(late) * m_area.height() / m_counts.upper;
}

double AdvicePainter::yOfWait(double wait) const {
    return m_area.bottom() - wait * m_area.height() / m_waits.upper;
}

PlotLayout AdvicePainter::layOut(const ViewState& state, const AdviceState& shown) {
    const Theme& theme = state.theme;
    const QFontMetrics metrics(theme.font);
    const int line = metrics.height();
    m_headline =
        QRect(kMargin, shown.controlsHeight > 0 ? shown.controlsHeight : 2 * line, state.size.width() - 2 * kMargin, 0);
    m_headline.setHeight(
        std::max(2 * line, metrics.boundingRect(m_headline, Qt::TextWordWrap, headlineOf(shown)).height()));
    const int top = m_headline.bottom() + kMargin;
    const int tall = std::max(20, state.size.height() - top - Axes::heightOfX(theme));

    std::size_t mostLate = 0;
    double longestWait = 0;
    for (const DelayPoint& point : shown.advice.curve) {
        mostLate = std::max(mostLate, point.late);
        longestWait = std::max(longestWait, point.robustWait.value_or(0));
    }
    m_counts = countAxis(mostLate, Tr::tr("events dropped"), tall, line);
    m_waits = {0, 1.1 * std::max(longestWait, 1.0), Tr::tr("mean wait for a result")};
    if (longestWait > 0)
        m_waits.ticks =
            timeTicks({0, 0, m_waits.upper}, tall, 0, durationText, [line](const QString&) { return 2.5 * line; });
    const int left = Axes::widthOfY(m_counts, theme);
    const int right = m_waits.ticks.empty() ? 3 * line : Axes::widthOfY(m_waits, theme);
    const QRect area(left, top, std::max(20, state.size.width() - left - right), tall);
    m_area = area;

    m_delays = {0, static_cast<double>(shown.advice.curve.empty() ? kSecond : shown.advice.curve.back().delay),
                Tr::tr("delay")};
    m_delays.ticks = timeTicks({0, 0, m_delays.upper}, area.width(), 0, durationText,
                               [&](const QString& label) { return metrics.horizontalAdvance(label) + 2.0 * line; });
    return {area, 0, m_delays, m_counts};
}

void AdvicePainter::paint(QPainter& painter, const Run& run, const ViewState& state, const AdviceState& shown) {
    const Theme& theme = state.theme;
    painter.fillRect(state.rect(), theme.background);
    m_axes.draw(painter, state.size, layOut(state, shown), theme);
    if (shown.controlsHeight == 0) {
        painter.setFont(theme.bold);
        painter.setPen(theme.ink);
        painter.drawText(QRect(kMargin, 0, m_headline.width(), m_headline.top()), Qt::AlignVCenter,
                         Tr::tr("Drop at most %1").arg(shown.target));
    }
    painter.setFont(theme.font);
    painter.setPen(!shown.targetError.isEmpty() ? theme.dropped : shown.isOutdated ? theme.muted : theme.ink);
    painter.drawText(m_headline, Qt::TextWordWrap, headlineOf(shown));
    if (shown.advice.curve.empty())
        return;
    drawWaitAxis(painter, state);
    drawCurves(painter, theme, shown.advice, currentDelay(run.settings()));
}

void AdvicePainter::drawWaitAxis(QPainter& painter, const ViewState& state) const {
    if (m_waits.ticks.empty())
        return;
    painter.setPen(state.theme.accent);
    for (const Tick& tick : m_waits.ticks) {
        painter.drawText(QRectF(m_area.right() + 6, yOfWait(tick.value), 0, 0),
                         Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, tick.label);
    }
    painter.save();
    painter.translate(state.size.width() - 5, m_area.center().y());
    painter.rotate(-90);
    painter.drawText(QRectF(), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip, m_waits.title);
    painter.restore();
}

void AdvicePainter::drawCurves(QPainter& painter, const Theme& theme, const Advice& advice,
                               std::optional<Millis> current) const {
    LabelPlacer labels(m_area);
    for (const Tick& tick : m_counts.ticks)
        labels.avoid(QRectF(m_area.left(), yOfLate(static_cast<std::size_t>(tick.value)) - 1, m_area.width(), 1));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const auto stroke = [&](const QPolygonF& points, const QColor& colour, double width, Qt::PenStyle style) {
        painter.setPen(QPen(colour, width * theme.scale, style, Qt::FlatCap, Qt::RoundJoin));
        painter.drawPolyline(points);
        for (qsizetype index = 1; index < points.size(); ++index)
            labels.avoid(QLineF(points[index - 1], points[index]), width * theme.scale + 2);
    };
    const double reach = 14 * QFontMetricsF(theme.font).height();
    const auto mark = [&](Millis delay, const QString& name, const QColor& colour, Qt::PenStyle style) {
        const auto point = std::ranges::find(advice.curve, delay, &DelayPoint::delay);
        if (point == advice.curve.end())
            return;
        stroke(QPolygonF({QPointF(x(delay), m_area.top()), QPointF(x(delay), m_area.bottom())}), colour, 1.5, style);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(x(delay), yOfLate(point->late)), 4.5 * theme.scale, 4.5 * theme.scale);
        const QRectF right(x(delay) + 4, m_area.top(), reach, m_area.height());
        labels.add({{Tr::tr("%1, drops %2").arg(name, countText(point->late)), name},
                    {{right & m_area, Qt::AlignTop, 0},
                     {right.translated(-reach - 8, 0) & m_area, Qt::AlignRight | Qt::AlignTop, 0}},
                    colour,
                    true});
    };

    QPolygonF dropped;
    QPolygonF waits;
    for (const DelayPoint& point : advice.curve) {
        dropped << QPointF(x(point.delay), yOfLate(point.late));
        if (point.robustWait)
            waits << QPointF(x(point.delay), yOfWait(*point.robustWait));
    }
    stroke(waits, theme.accent, 2, Qt::SolidLine);
    stroke(dropped, theme.dropped, 3, Qt::SolidLine);
    if (current && current != advice.delay)
        mark(*current, Tr::tr("now %1").arg(durationText(*current)), theme.ink, Qt::SolidLine);
    if (advice.delay) {
        const QString name = current == advice.delay ? Tr::tr("now, as advised: %1") : Tr::tr("advised %1");
        mark(*advice.delay, name.arg(durationText(*advice.delay)), theme.fired, Qt::DashLine);
    }
    const auto nameCurve = [&](const QString& name, QPointF near, const QColor& colour, Qt::Alignment from) {
        const QRectF around(near - QPointF(reach / 2, reach / 10), QSizeF(reach, reach / 3));
        labels.add({{name}, {{around & m_area, from}}, colour});
    };
    nameCurve(Tr::tr("dropped"), dropped.front(), theme.dropped, Qt::AlignLeft | Qt::AlignTop);
    if (!waits.isEmpty())
        nameCurve(Tr::tr("wait"), waits.back(), theme.accent, Qt::AlignRight | Qt::AlignTop);
    labels.draw(painter, theme);
}

std::optional<Millis> AdvicePainter::delayUnder(QPointF point, const Advice& advice) const {
    if (advice.curve.empty() || !m_area.adjusted(-kSnapPixels, 0, 0, kSnapPixels).contains(point))
        return std::nullopt;
    if (advice.delay && std::abs(point.x() - x(*advice.delay)) <= kSnapPixels)
        return advice.delay;
    const double perPixel = m_delays.upper / m_area.width();
    const double step = roundStep(2 * perPixel);
    const double delay = std::round(std::max(0.0, point.x() - m_area.left()) * perPixel / step) * step;
    return std::min(static_cast<Millis>(delay), advice.curve.back().delay);
}

} // namespace wmlab
