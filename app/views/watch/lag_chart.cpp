#include "app/views/watch/lag_chart.h"

namespace wmlab {

LagChart::LagChart() {
    setAccessibleName(tr("Observed lag"));
    setMinimumHeight(10 * fontMetrics().height());
}

void LagChart::present(const Observation& observation, std::optional<std::size_t> vertex) {
    m_painter.setObservation(observation, vertex);
    update();
}

void LagChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_painter.paint(painter, size(), Theme::of(*this));
}

} // namespace wmlab
