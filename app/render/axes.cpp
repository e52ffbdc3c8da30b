#include "app/render/axes.h"

#include "app/render/paint_relay.h"
#include "core/text/time_text.h"

#include <cmath>
#include <qcustomplot.h>

namespace wmlab {
namespace {

constexpr int kPadding = 5;

void apply(QCPAxis& axis, const PlotAxis& from, const Theme& theme) {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const Tick& tick : from.ticks)
        ticker->addTick(tick.value, tick.label);
    axis.setTicker(ticker);
    axis.setRange(from.lower, from.upper);
    axis.setLabel(from.title);
    axis.setLabelFont(theme.font);
    axis.setLabelColor(theme.muted);
    axis.setLabelPadding(kPadding);
    axis.setTickLabelFont(theme.font);
    axis.setTickLabelColor(theme.muted);
    axis.setTickLabelPadding(kPadding);
    axis.setTickPen(Qt::NoPen);
    axis.setBasePen(QPen(theme.muted, 0));
    axis.grid()->setPen(QPen(theme.grid, 0));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace

Axes::Axes() : m_plot(std::make_unique<QCustomPlot>()) {
    m_plot->setBackground(Qt::NoBrush);
    m_plot->axisRect()->setAutoMargins(QCP::msNone);
    m_plot->xAxis->grid()->setVisible(false);
}

Axes::~Axes() = default;

void Axes::draw(QPainter& painter, QSize size, const PlotLayout& layout, const Theme& theme) {
    const QRect area = layout.area;
    m_plot->axisRect()->setMargins({area.left(), area.top(), size.width() - area.left() - area.width(),
                                    size.height() - area.top() - area.height()});
    apply(*m_plot->xAxis, layout.x, theme);
    apply(*m_plot->yAxis, layout.y, theme);
    m_plot->xAxis->setTickLabelPadding(kPadding + layout.gapBelow);

    PaintRelay relay(painter);
    QCPPainter own(&relay);
    own.setMode(QCPPainter::pmVectorized);
    m_plot->toPainter(&own, size.width(), size.height());
}

int Axes::widthOfY(const PlotAxis& axis, const Theme& theme) {
    const QFontMetrics metrics(theme.font);
    int widest = 0;
    for (const Tick& tick : axis.ticks)
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    return widest + metrics.height() + 4 * kPadding;
}

int Axes::heightOfX(const Theme& theme) {
    return 2 * QFontMetrics(theme.font).height() + 3 * kPadding;
}

double roundStep(double value) {
    const double power = std::pow(10, std::floor(std::log10(std::max(value, 1.0))));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= value)
            return factor * power;
    }
    return 10 * power;
}

PlotAxis countAxis(std::size_t most, const QString& title, double pixels, double line) {
    PlotAxis axis{0, 1.1 * static_cast<double>(std::max<std::size_t>(most, 1)), title};
    const auto step = static_cast<std::uint64_t>(roundStep(axis.upper * 2.5 * line / pixels));
    for (std::uint64_t count = 0; static_cast<double>(count) <= axis.upper; count += step)
        axis.ticks.push_back({static_cast<double>(count), countText(count)});
    return axis;
}

} // namespace wmlab
