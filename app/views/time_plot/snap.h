#pragma once

#include "app/render/time_plot/plot_axes.h"
#include "core/engine/run.h"

namespace wmlab {

/// The times that the mouse and the keys can give an event: round ones, and each window's end and last millisecond.
class Snap {
public:
    static Snap ofArrivals(const Run& run, const PlotAxes& axes);
    static Snap ofTimestamps(const Run& run, const PlotAxes& axes);

    /// A window's last millisecond shares its pixel with the end, so it is given the pixels just inside the window.
    Millis nearest(Millis time) const;
    /// The next one above `time` or, if not `up`, below it.
    Millis next(Millis time, bool up) const;

private:
    struct Stop {
        Millis time;
        /// Where the mouse finds it.
        Millis place;
    };

    Snap(const Run& run, const TimeAxis& axis, double pixels, Millis least, bool hasWindows);
    std::vector<Stop> stopsAround(Millis time) const;
    Millis clamped(Millis time) const;

    Millis m_step;
    Millis m_least;
    Millis m_utcOffset;
    std::optional<WindowGrid> m_grid;
    /// What is added to a time on this axis to get the time that decides its window.
    Millis m_transit = 0;
};

} // namespace wmlab
