#pragma once

#include "app/render/watch/observed_lag_painter.h"

#include <QWidget>

namespace wmlab {

/// The widget around an ObservedLagPainter.
class LagChart : public QWidget {
    Q_OBJECT

public:
    LagChart();
    void present(const Observation& observation, std::optional<std::size_t> vertex);
    const std::vector<ObservedLagPainter::Series>& series() const { return m_painter.series(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ObservedLagPainter m_painter;
};

} // namespace wmlab
