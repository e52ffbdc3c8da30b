#include "app/views/watch/lag_chart.h"

#include "core/text/time_text.h"
#include "core/watch/holders.h"

#include <QDateTime>
#include <QPainter>

namespace wmlab {
namespace {

/// Lines of type, for the strip of late records and for the names.
constexpr int kLateLines = 2;
constexpr int kNameWidth = 15;

bool isATime(std::optional<Millis> watermark) {
    return watermark > kMinWatermark && watermark < kMaxWatermark;
}

} // namespace

LagChart::LagChart() {
    setAccessibleName(tr("Observed lag"));
    setMinimumHeight(10 * fontMetrics().height());
}

void LagChart::present(const Observation& observation, std::optional<std::size_t> vertex) {
    m_observation = observation;
    const auto& samples = observation.samples;
    const JobGraph& last = *samples.back()->job;
    // By name, so that a line goes on through a restart.
    std::map<std::tuple<QString, int, QString>, Series> byName;
    const auto note = [&](const std::tuple<QString, int, QString>& key, const QString& name, std::size_t index,
                          std::optional<Millis> watermark) {
        Series& series = byName[key];
        series.name = name;
        series.watermarks.resize(samples.size());
        series.watermarks[index] = watermark;
    };
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const std::vector<Vertex>& vertices = samples[index]->job->vertices;
        for (std::size_t each = 0; !vertex && each < vertices.size(); ++each)
            note({vertices[each].name, static_cast<int>(each), {}},
                 vertices[each].name.simplified().section(" -> ", 0, 0), index, outputOf(observation, index, each));
        for (const Gauges& gauges : samples[index]->gauges) {
            if (vertex && vertices[gauges.vertex].name == last.vertices[*vertex].name &&
                (gauges.vertex == vertex || samples[index]->job.get() != &last))
                note({{}, gauges.subtask, gauges.split}, gauges.split.isEmpty() ? placeText(gauges) : gauges.split,
                     index, gauges.output ? gauges.output : gauges.input);
        }
    }
    m_series.clear();
    for (auto& [key, series] : byName)
        m_series.push_back(std::move(series));
    // To the second, or lines that run together would swap colours with every sample.
    std::ranges::stable_sort(
        m_series, {}, [](const Series& series) { return series.watermarks.back().value_or(kMaxWatermark) / kSecond; });
    chooseClock();
    update();
}

/// A job that reads old records, or times that are no dates, is ages behind the clock. Beside that nothing would show.
void LagChart::chooseClock() {
    std::vector<Millis> newest;
    m_clock.clear();
    for (const auto& sample : m_observation.samples) {
        Millis highest = kMinWatermark;
        for (const Gauges& gauges : sample->gauges)
            highest = isATime(gauges.output) ? std::max(highest, *gauges.output) : highest;
        newest.push_back(highest);
        m_clock.push_back(sample->at);
    }
    m_byFlinksClock = newest.back() == kMinWatermark || saturatedDifference(m_clock.back(), newest.back()) < kDay;
    m_clock = m_byFlinksClock ? m_clock : newest;
}

std::optional<double> LagChart::lagOf(const Series& series, std::size_t sample) const {
    const std::optional<Millis> watermark = series.watermarks[sample];
    return isATime(watermark) ? std::optional(static_cast<double>(saturatedDifference(m_clock[sample], *watermark)))
                              : std::nullopt;
}

PlotLayout LagChart::layOut(const Theme& theme) {
    const QFontMetrics metrics(theme.font);
    const int line = metrics.height();
    TimeAxis lags{0, 0, kSecond};
    for (const Series& series : m_series) {
        for (std::size_t sample = 0; sample < m_clock.size(); ++sample) {
            lags.lower = std::min(lags.lower, 1.1 * lagOf(series, sample).value_or(0));
            lags.upper = std::max(lags.upper, 1.15 * lagOf(series, sample).value_or(0));
        }
    }
    const int tall = std::max(20, height() - (kLateLines + 1) * line - Axes::heightOfX(theme));
    const PlotAxis y{lags.lower, lags.upper, m_byFlinksClock ? tr("observed lag") : tr("behind the newest"),
                     timeTicks(lags, tall, 0, durationText, [line](const QString&) { return 2.0 * line; })};
    const int left = Axes::widthOfY(y, theme);
    const QRect area(left, line / 2, std::max(20, width() - left - kNameWidth * line), tall);
    TimeAxis times{m_observation.samples.front()->at};
    times.upper = std::max<double>(times.offsetOf(m_observation.samples.back()->at), kMetricsPeriod);
    times.lower = -0.02 * times.upper;
    times.upper *= 1.02;
    const auto label = [](Millis at) {
        return QDateTime::fromMSecsSinceEpoch(at, QTimeZone::utc()).toString("HH:mm:ss");
    };
    const auto room = [&](const QString& text) {
        return std::max(metrics.horizontalAdvance(text) + 2.0 * line, area.width() / 9.0);
    };
    return {area,
            kLateLines * line + line / 2,
            {times.lower, times.upper, tr("time of the sample (UTC)"), timeTicks(times, area.width(), 0, label, room)},
            y};
}

double LagChart::x(std::size_t sample) const {
    const auto offset =
        static_cast<double>(saturatedDifference(m_observation.samples[sample]->at, m_observation.samples.front()->at));
    return m_layout.area.left() +
           (offset - m_layout.x.lower) * m_layout.area.width() / (m_layout.x.upper - m_layout.x.lower);
}

/// A dot is what was seen, and the thin line only leads to the next. With no watermark it is hollow, at the top.
void LagChart::paintSeries(QPainter& painter, const Theme& theme) const {
    const QRectF area = m_layout.area;
    const bool hasDots = static_cast<double>(m_clock.size()) * 8 < area.width();
    for (std::size_t index = m_series.size(); index-- > 0;) {
        const QColor colour = index < Theme::kPartitionColours ? theme.partition(static_cast<int>(index)) : theme.grid;
        painter.setPen(QPen(colour, 1.3 * theme.scale));
        std::optional<QPointF> last;
        for (std::size_t sample = 0; sample < m_clock.size(); ++sample) {
            const std::optional<double> lag = lagOf(m_series[index], sample);
            if (!lag && m_series[index].watermarks[sample] != kMinWatermark) {
                last.reset();
                continue;
            }
            const QPointF point(x(sample), area.bottom() - (lag.value_or(m_layout.y.upper) - m_layout.y.lower) *
                                                               area.height() / (m_layout.y.upper - m_layout.y.lower));
            if (last && m_observation.samples[sample]->job == m_observation.samples[sample - 1]->job)
                painter.drawLine(*last, point);
            painter.setBrush(lag ? colour : theme.background);
            if (hasDots)
                painter.drawEllipse(point, 3.5 * theme.scale, 3.5 * theme.scale);
            last = point;
        }
    }
    painter.setPen(QPen(theme.dropped, theme.scale, Qt::DashLine));
    for (std::size_t sample = 1; sample < m_clock.size(); ++sample) {
        if (m_observation.samples[sample]->job == m_observation.samples[sample - 1]->job)
            continue;
        painter.drawLine(QLineF(x(sample), area.top(), x(sample), area.bottom()));
        painter.drawText(QRectF(x(sample) - 4, area.top(), 0, 0), Qt::AlignRight | Qt::AlignTop | Qt::TextDontClip,
                         tr("restart"));
    }
}

void LagChart::paintNames(QPainter& painter, const Theme& theme) const {
    const int line = fontMetrics().height();
    const auto fitting =
        static_cast<std::size_t>(std::clamp(m_layout.area.height() / line - 1, 1, Theme::kPartitionColours));
    QRect place(m_layout.area.right() + line / 2, m_layout.area.top() - line / 2, (kNameWidth - 1) * line, line);
    for (std::size_t index = 0; index < std::min(fitting, m_series.size()); ++index, place.translate(0, line)) {
        const std::optional<double> lag = lagOf(m_series[index], m_clock.size() - 1);
        const std::optional<Millis> watermark = m_series[index].watermarks.back();
        const QString value = lag ? roughDurationText(std::llround(std::clamp(*lag, -0x1p62, 0x1p62)))
                              : watermark == kMinWatermark ? tr("no watermark")
                                                           : "–";
        painter.setPen(theme.partition(static_cast<int>(index)));
        painter.drawText(place, Qt::AlignRight, value);
        painter.drawText(place,
                         fontMetrics().elidedText(m_series[index].name, Qt::ElideMiddle,
                                                  place.width() - fontMetrics().horizontalAdvance(value) - line / 2));
    }
    painter.setPen(theme.muted);
    if (m_series.size() > fitting)
        painter.drawText(place, tr("%1 more").arg(countText(m_series.size() - fitting)));
}

/// A bar for those that were dropped between two samples.
void LagChart::paintLate(QPainter& painter, const Theme& theme) const {
    const int line = fontMetrics().height();
    const auto& samples = m_observation.samples;
    const QRectF strip(m_layout.area.left(), m_layout.area.bottom() + line / 2.0, m_layout.area.width(),
                       kLateLines * line - 2);
    painter.fillRect(strip, theme.panel);
    std::vector<double> added(samples.size());
    for (std::size_t sample = 1; sample < samples.size(); ++sample)
        added[sample] = std::max(0.0, static_cast<double>(lateIn(*samples[sample]) - lateIn(*samples[sample - 1])));
    const double most = std::max(1.0, std::ranges::max(added));
    for (std::size_t sample = 1; sample < samples.size(); ++sample)
        painter.fillRect(QRectF(QPointF(x(sample - 1), strip.bottom() - strip.height() * added[sample] / most),
                                QPointF(x(sample), strip.bottom())),
                         withAlpha(theme.dropped, 0.7));
    const auto total = static_cast<std::uint64_t>(lateIn(*samples.back()));
    painter.setPen(total > 0 ? theme.dropped : theme.muted);
    painter.drawText(QRectF(strip.right() + line / 2.0, strip.top(), (kNameWidth - 1) * line, strip.height()),
                     Qt::AlignVCenter, tr("late records dropped: %1").arg(countText(total)));
}

void LagChart::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = Theme::of(*this);
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    if (m_observation.samples.empty())
        return;
    m_layout = layOut(theme);
    m_axes.draw(painter, size(), m_layout, theme);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme.font);
    paintSeries(painter, theme);
    paintNames(painter, theme);
    paintLate(painter, theme);
}

} // namespace wmlab
