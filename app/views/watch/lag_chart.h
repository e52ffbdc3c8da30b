#pragma once

#include "app/render/axes.h"
#include "core/watch/observation.h"

#include <QWidget>

namespace wmlab {

/// The observed lag of a job's vertices, or of one vertex's subtasks and splits, over the late records dropped.
class LagChart : public QWidget {
    Q_OBJECT

public:
    struct Series {
        QString name;
        /// By sample.
        std::vector<std::optional<Millis>> watermarks;
    };

    LagChart();
    void present(const Observation& observation, std::optional<std::size_t> vertex);
    /// Furthest behind first.
    const std::vector<Series>& series() const { return m_series; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void chooseClock();
    /// Unset where there is no watermark.
    std::optional<double> lagOf(const Series& series, std::size_t sample) const;
    PlotLayout layOut(const Theme& theme);
    double x(std::size_t sample) const;
    void paintSeries(QPainter& painter, const Theme& theme) const;
    void paintNames(QPainter& painter, const Theme& theme) const;
    void paintLate(QPainter& painter, const Theme& theme) const;

    Observation m_observation;
    std::vector<Series> m_series;
    /// By sample, what the lag is counted from.
    std::vector<Millis> m_clock;
    bool m_byFlinksClock = true;
    Axes m_axes;
    PlotLayout m_layout;
};

} // namespace wmlab
