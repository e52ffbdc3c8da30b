#pragma once

#include "app/render/watch/job_graph_painter.h"
#include "app/render/watch/observed_lag_painter.h"

#include <QWidget>

namespace wmlab {

/// A watched job's graph. A click or an arrow key chooses a vertex.
class JobGraphView : public QWidget {
    Q_OBJECT

public:
    JobGraphView();
    void present(const Observation& observation, const Holdup& holdup, std::size_t chosen);
    QRect boxOf(std::size_t vertex) const { return m_painter.boxOf(vertex, Theme::of(*this)); }

signals:
    void chosen(std::size_t vertex);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    JobGraphPainter m_painter;
    std::size_t m_chosen = 0;
};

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
