#pragma once

#include "app/render/charts/chart.h"
#include "core/watch/observation.h"

namespace wmlab {

/// How far the watermarks of a watched job lagged in each sample, above a strip of the records that it dropped.
class ObservedLagPainter {
public:
    struct Series {
        QString name;
        /// By sample.
        std::vector<std::optional<Millis>> watermarks;
    };

    /// There is a series for each subtask and split of `vertex` or, with none, for each vertex.
    void setObservation(const Observation& observation, std::optional<std::size_t> vertex);
    /// Furthest behind first.
    const std::vector<Series>& series() const { return m_series; }

    void paint(QPainter& painter, QSize size, const Theme& theme);

private:
    void chooseClock();
    /// Unset where there is no watermark.
    std::optional<double> lagOf(const Series& series, std::size_t sample) const;
    /// Its value on the x axis.
    double timeOf(std::size_t sample) const;
    bool isFirstAfterRestart(std::size_t sample) const;
    void layOut(QSize size, const Theme& theme);
    void addCurves(std::vector<Curve>& curves, const Series& series, const QColor& colour, const Theme& theme) const;
    void drawLegend(QPainter& painter, const Theme& theme) const;
    void drawDropped(QPainter& painter, const Theme& theme) const;

    std::vector<std::shared_ptr<const Sample>> m_samples;
    std::vector<Series> m_series;
    /// By sample, the time that the lag is counted from.
    std::vector<Millis> m_clock;
    bool m_usesFlinksClock = true;
    Chart m_chart;
    ChartLayout m_layout;
};

} // namespace wmlab
