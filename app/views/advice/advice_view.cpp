#include "app/views/advice/advice_view.h"

#include "app/document/memory_alarm.h"
#include "app/views/label_placer.h"
#include "core/analysis/explanations.h"
#include "core/io/run_text.h"
#include "core/io/time_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QToolTip>

#include <cmath>

namespace wmlab {
namespace {

constexpr int kMargin = 10;
/// A click this near the advised delay means it.
constexpr double kSnapPixels = 6;

/// The least of 1, 2, 5, 10, 20 and so on that is `value` or more.
double roundStep(double value) {
    const double power = std::pow(10, std::floor(std::log10(std::max(value, 1.0))));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= value)
            return factor * power;
    }
    return 10 * power;
}

PlotAxis countAxis(std::size_t most, double pixels, double line) {
    PlotAxis axis{0, 1.1 * static_cast<double>(std::max<std::size_t>(most, 1)), AdviceView::tr("events dropped")};
    const auto step = static_cast<std::uint64_t>(roundStep(axis.upper * 2.5 * line / pixels));
    for (std::uint64_t count = 0; static_cast<double>(count) <= axis.upper; count += step)
        axis.ticks.push_back({static_cast<double>(count), countText(count)});
    return axis;
}

} // namespace

AdviceView::AdviceView(Document& document)
    : PlotView(document), m_controls(new QWidget(this)), m_targetBox(new QComboBox), m_use(new QPushButton) {
    setAccessibleName(tr("Delay advice"));
    setMinimumSize(320, 240);
    m_targetBox->setObjectName("lateTarget");
    m_targetBox->setEditable(true);
    m_targetBox->setInsertPolicy(QComboBox::NoInsert);
    m_targetBox->setCompleter(nullptr);
    m_targetBox->setMinimumContentsLength(6);
    m_targetBox->addItems({"0", "0.01%", "0.1%", "1%", "5%"});
    m_targetBox->setCurrentIndex(m_targetBox->findText("1%"));
    m_targetBox->setToolTip(tr("A share such as 1%, or a count such as 0"));
    m_use->setObjectName("useAdvice");
    auto* label = new QLabel(tr("Drop at most"));
    label->setBuddy(m_targetBox);
    auto* row = new QHBoxLayout(m_controls);
    row->setContentsMargins(kMargin, kMargin / 2, kMargin, kMargin / 2);
    row->setSizeConstraint(QLayout::SetFixedSize);
    row->addWidget(label);
    row->addWidget(m_targetBox);
    row->addWidget(m_use);
    m_use->hide();

    connect(m_targetBox, &QComboBox::currentTextChanged, this, &AdviceView::readTarget);
    connect(m_use, &QPushButton::clicked, this, [this] { setDelay(m_advice.delay.value_or(0)); });
    connect(&m_worker, &Worker::ranOutOfMemory, this, [this] { adopt({.reason = MemoryAlarm::text()}); });
    connect(&document, &Document::runChanged, this, &AdviceView::recompute);
    connect(&document, &Document::opened, this, [this] { adopt({}); });
}

void AdviceView::drawTo(QPaintDevice& device) {
    const QScopedValueRollback forPicture(m_forPicture, true);
    PlotView::drawTo(device);
}

void AdviceView::showEvent(QShowEvent* event) {
    if (m_stale)
        recompute();
    PlotView::showEvent(event);
}

void AdviceView::readTarget() {
    try {
        m_target = LateTarget::parse(m_targetBox->currentText());
        m_targetError.clear();
        recompute();
    } catch (const InputError& error) {
        m_targetError = error.message();
        replot();
    }
}

void AdviceView::recompute() {
    m_stale = !isVisible();
    if (m_stale) {
        m_worker.cancel();
        return;
    }
    Worker::Job job = [this, run = document().run(), target = m_target](const std::stop_token& stop) -> Worker::Then {
        try {
            return [this, advice = advise(*run, target, stop)] { adopt(advice); };
        } catch (const RunError& error) {
            return [this, error] { adopt({.reason = describe(error).message()}); };
        }
    };
    // A live stream would cancel every search before it was done.
    if (document().isLive())
        m_worker.follow(std::move(job));
    else
        m_worker.replace(std::move(job));
    m_use->setEnabled(document().isLive() && m_use->isEnabled());
    replot();
}

void AdviceView::adopt(Advice advice) {
    m_advice = std::move(advice);
    m_use->setVisible(m_advice.delay.has_value());
    m_use->setText(tr("Use %1").arg(durationText(m_advice.delay.value_or(0))));
    m_use->setEnabled(m_advice.delay && withDelay(document().settings(), *m_advice.delay) != document().settings());
    replot();
}

void AdviceView::setDelay(Millis delay) {
    document().editSettings(tr("Delay %1").arg(durationText(delay)), withDelay(document().settings(), delay));
}

QString AdviceView::headline() const {
    if (!m_targetError.isEmpty())
        return m_targetError;
    if (m_advice.curve.empty() && m_advice.reason.isEmpty())
        return tr("Working…");
    return withUnitsBound(adviceText(m_advice));
}

double AdviceView::x(Millis delay) const {
    return m_area.left() + static_cast<double>(delay) * m_area.width() / m_delays.upper;
}

double AdviceView::yOfLate(std::size_t late) const {
    return m_area.bottom() - static_cast<double>(late) * m_area.height() / m_counts.upper;
}

double AdviceView::yOfWait(double wait) const {
    return m_area.bottom() - wait * m_area.height() / m_waits.upper;
}

PlotLayout AdviceView::layOut(const Theme& theme) {
    const QFontMetrics metrics(theme.font);
    const int line = metrics.height();
    m_headline = QRect(kMargin, m_controls->sizeHint().height(), width() - 2 * kMargin, 0);
    m_headline.setHeight(std::max(2 * line, metrics.boundingRect(m_headline, Qt::TextWordWrap, headline()).height()));
    const int top = m_headline.bottom() + kMargin;
    const int tall = std::max(20, height() - top - heightOfXAxis(theme));

    std::size_t mostLate = 0;
    double longestWait = 0;
    for (const DelayPoint& point : m_advice.curve) {
        mostLate = std::max(mostLate, point.late);
        longestWait = std::max(longestWait, point.meanWait.value_or(0));
    }
    m_counts = countAxis(mostLate, tall, line);
    m_waits = {0, 1.1 * std::max(longestWait, 1.0), tr("mean wait for a result")};
    if (longestWait > 0)
        m_waits.ticks =
            timeTicks({0, 0, m_waits.upper}, tall, 0, durationText, [line](const QString&) { return 2.5 * line; });
    const int left = widthOfYAxis(m_counts, theme);
    const int right = m_waits.ticks.empty() ? 3 * line : widthOfYAxis(m_waits, theme);
    const QRect area(left, top, std::max(20, width() - left - right), tall);
    m_area = area;

    m_delays = {0, static_cast<double>(m_advice.curve.empty() ? kSecond : m_advice.curve.back().delay), tr("delay")};
    m_delays.ticks = timeTicks({0, 0, m_delays.upper}, area.width(), 0, durationText,
                               [&](const QString& label) { return metrics.horizontalAdvance(label) + 2.0 * line; });
    return {area, 0, m_delays, m_counts};
}

void AdviceView::drawWaitAxis(QPainter& painter, const Theme& theme) const {
    if (m_waits.ticks.empty())
        return;
    painter.setPen(theme.accent);
    for (const Tick& tick : m_waits.ticks) {
        painter.drawText(QRectF(m_area.right() + 6, yOfWait(tick.value), 0, 0),
                         Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, tick.label);
    }
    painter.save();
    painter.translate(width() - 5, m_area.center().y());
    painter.rotate(-90);
    painter.drawText(QRectF(), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip, m_waits.title);
    painter.restore();
}

void AdviceView::paintPlot(QPainter& painter, const Theme& theme, bool /*vector*/) {
    if (m_forPicture) {
        painter.setFont(theme.bold);
        painter.setPen(theme.ink);
        painter.drawText(QRect(kMargin, 0, m_headline.width(), m_headline.top()), Qt::AlignVCenter,
                         tr("Drop at most %1").arg(m_targetBox->currentText()));
    }
    painter.setFont(theme.font);
    painter.setPen(!m_targetError.isEmpty() ? theme.dropped : m_worker.isBusy() ? theme.muted : theme.ink);
    painter.drawText(m_headline, Qt::TextWordWrap, headline());
    if (m_advice.curve.empty())
        return;
    drawWaitAxis(painter, theme);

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
        const auto point = std::ranges::find(m_advice.curve, delay, &DelayPoint::delay);
        if (point == m_advice.curve.end())
            return;
        stroke(QPolygonF({QPointF(x(delay), m_area.top()), QPointF(x(delay), m_area.bottom())}), colour, 1.5, style);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(x(delay), yOfLate(point->late)), 4.5 * theme.scale, 4.5 * theme.scale);
        const QRectF right(x(delay) + 4, m_area.top(), reach, m_area.height());
        labels.add({{tr("%1, drops %2").arg(name, countText(point->late)), name},
                    {{right & m_area, Qt::AlignTop, 0},
                     {right.translated(-reach - 8, 0) & m_area, Qt::AlignRight | Qt::AlignTop, 0}},
                    colour,
                    true});
    };

    QPolygonF dropped;
    QPolygonF waits;
    for (const DelayPoint& point : m_advice.curve) {
        dropped << QPointF(x(point.delay), yOfLate(point.late));
        if (point.meanWait)
            waits << QPointF(x(point.delay), yOfWait(*point.meanWait));
    }
    stroke(waits, theme.accent, 2, Qt::SolidLine);
    stroke(dropped, theme.dropped, 3, Qt::SolidLine);
    const std::optional<Millis> current = currentDelay(document().run()->settings());
    if (current && current != m_advice.delay)
        mark(*current, tr("now %1").arg(durationText(*current)), theme.ink, Qt::SolidLine);
    if (m_advice.delay) {
        const QString name = current == m_advice.delay ? tr("now, as advised: %1") : tr("advised %1");
        mark(*m_advice.delay, name.arg(durationText(*m_advice.delay)), theme.fired, Qt::DashLine);
    }
    const auto nameCurve = [&](const QString& name, QPointF near, const QColor& colour, Qt::Alignment from) {
        const QRectF around(near - QPointF(reach / 2, reach / 10), QSizeF(reach, reach / 3));
        labels.add({{name}, {{around & m_area, from}}, colour});
    };
    nameCurve(tr("dropped"), dropped.front(), theme.dropped, Qt::AlignLeft | Qt::AlignTop);
    if (!waits.isEmpty())
        nameCurve(tr("wait"), waits.back(), theme.accent, Qt::AlignRight | Qt::AlignTop);
    labels.draw(painter, theme);
}

std::optional<Millis> AdviceView::delayUnder(QPointF point) const {
    if (m_advice.curve.empty() || !m_area.adjusted(-kSnapPixels, 0, 0, kSnapPixels).contains(point))
        return std::nullopt;
    if (m_advice.delay && std::abs(point.x() - x(*m_advice.delay)) <= kSnapPixels)
        return m_advice.delay;
    const double perPixel = m_delays.upper / m_area.width();
    const double step = roundStep(2 * perPixel);
    const double delay = std::round(std::max(0.0, point.x() - m_area.left()) * perPixel / step) * step;
    return std::min(static_cast<Millis>(delay), m_advice.curve.back().delay);
}

void AdviceView::mouseMoveEvent(QMouseEvent* event) {
    const std::optional<Millis> delay = delayUnder(event->position());
    setCursor(delay ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(event->globalPosition().toPoint(),
                       delay ? tr("Click to set the delay to %1").arg(durationText(*delay)) : QString(), this);
}

void AdviceView::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<Millis> delay = delayUnder(event->position()); delay && event->button() == Qt::LeftButton)
        setDelay(*delay);
}

} // namespace wmlab
