#include "app/views/axes.h"

#include <QPicture>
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

    // QCustomPlot draws only with a painter of its own kind, so its strokes are recorded and played back.
    QPicture strokes;
    QCPPainter recorder(&strokes);
    recorder.setMode(QCPPainter::pmVectorized);
    m_plot->toPainter(&recorder, size.width(), size.height());
    recorder.end();
    painter.save();
    // Playing scales by the device's resolution, but the layout is in its pixels already.
    painter.scale(static_cast<double>(strokes.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<double>(strokes.logicalDpiY()) / painter.device()->logicalDpiY());
    painter.drawPicture(0, 0, strokes);
    painter.restore();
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

} // namespace wmlab
