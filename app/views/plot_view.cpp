#include "app/views/plot_view.h"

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

/// One object draws all the data, since QCustomPlot's own items cost by their number.
class PlotView::Layer : public QCPLayerable {
public:
    explicit Layer(PlotView& view) : QCPLayerable(view.m_plot, "legend"), m_view(view) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}

    void draw(QCPPainter* painter) override {
        const QPaintEngine::Type engine = painter->paintEngine()->type();
        painter->setClipping(false);
        m_view.paintPlot(*painter, m_view.m_theme, engine == QPaintEngine::SVG || engine == QPaintEngine::Pdf);
    }

private:
    PlotView& m_view;
};

PlotView::PlotView(Document& document) : View(document), m_plot(new QCustomPlot(this)) {
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setAutoMargins(QCP::msNone);
    m_plot->xAxis->grid()->setVisible(false);
    // Each buffered layer is one more picture to clear and to blend in every frame.
    m_plot->layer("overlay")->setMode(QCPLayer::lmLogical);
    new Layer(*this);
    connect(m_plot, &QCustomPlot::beforeReplot, this, &PlotView::applyLayout);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
}

void PlotView::applyLayout() {
    m_theme = Theme::of(*this);
    const PlotLayout layout = layOut(m_theme);
    m_plot->setBufferDevicePixelRatio(devicePixelRatio());
    m_plot->setBackground(m_theme.background);
    const QRect area = layout.area;
    m_plot->axisRect()->setMargins(
        {area.left(), area.top(), width() - area.left() - area.width(), height() - area.top() - area.height()});
    apply(*m_plot->xAxis, layout.x, m_theme);
    apply(*m_plot->yAxis, layout.y, m_theme);
    m_plot->xAxis->setTickLabelPadding(kPadding + layout.gapBelow);
}

void PlotView::drawTo(QPaintDevice& device) {
    m_plot->resize(size());
    applyLayout();
    QCPPainter own(&device);
    own.setMode(QCPPainter::pmVectorized);
    m_plot->toPainter(&own, width(), height());
}

void PlotView::replotNow() {
    m_plot->replot(QCustomPlot::rpImmediateRefresh);
}

void PlotView::replot() {
    if (isVisible())
        m_plot->replot(QCustomPlot::rpQueuedReplot);
}

int PlotView::widthOfYAxis(const PlotAxis& axis, const Theme& theme) {
    const QFontMetrics metrics(theme.font);
    int widest = 0;
    for (const Tick& tick : axis.ticks)
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    return widest + metrics.height() + 4 * kPadding;
}

int PlotView::heightOfXAxis(const Theme& theme) {
    return 2 * QFontMetrics(theme.font).height() + 3 * kPadding;
}

void PlotView::showEvent(QShowEvent* /*event*/) {
    m_plot->replot();
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
    m_plot->resize(size());
}

void PlotView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        replot();
}

} // namespace wmlab
