#pragma once

#include "app/render/charts/chart.h"
#include "app/render/view_state.h"

namespace wmlab {

/// How many windows, timers or rows each operator keeps in state, over the time since the job started.
class StatePainter {
public:
    void paint(QPainter& painter, const Run& run, const ViewState& state, Millis playhead);
    /// The processing time at `x` in the last picture.
    Millis timeAt(const Run& run, double x) const;

private:
    /// One operator's curve.
    struct Series {
        /// At that operator.
        Run run;
        /// It belongs to the run that the shown one is compared with.
        bool isCompared;
        QColor colour;
        /// Where its curve ends.
        Millis until;
    };

    void layOut(const Run& run, const std::vector<Series>& all, const ViewState& state);
    Curve curveOf(const Series& series, const Theme& theme) const;
    void labelPeak(LabelPlacer& labels, const Series& series, const ViewState& state) const;
    /// A time after the end of the axis is put at its end.
    double valueOf(const Run& run, Millis at) const;

    Chart m_chart;
    ChartLayout m_layout;
};

} // namespace wmlab
