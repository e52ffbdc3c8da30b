#include "app/views/time_plot/snap.h"

#include "core/base/limits.h"
#include "core/text/time_text.h"

namespace wmlab {
namespace {

/// Stops that are nearer than this are hard to hit with a mouse.
constexpr double kPixelsBetweenStops = 8;

} // namespace

Snap::Snap(const Run& run, const TimeAxis& axis, double pixels, Millis least, bool hasWindows)
    : m_step(roundDuration(kPixelsBetweenStops * axis.span() / pixels)), m_least(least),
      m_utcOffset(TimeText(run.scenario()).utcOffset(run.input().empty() ? axis.origin : run.timestampOf(0))) {
    if (const std::optional<WindowGrid> grid = gridOf(run.stage()); hasWindows && grid && grid->slide >= m_step)
        m_grid = grid;
}

Snap Snap::ofArrivals(const Run& run, const PlotAxes& axes) {
    const Settings& settings = run.settings();
    Snap snap(run, axes.horizontal, axes.area.width(), settings.start, settings.time != TimeCharacteristic::Event);
    snap.m_transit = settings.time == TimeCharacteristic::Processing ? settings.transit : 0;
    return snap;
}

Snap Snap::ofTimestamps(const Run& run, const PlotAxes& axes) {
    return {run, axes.vertical, axes.area.height(), -limits::kTime, run.settings().time == TimeCharacteristic::Event};
}

Millis Snap::clamped(Millis time) const {
    return std::clamp(time, m_least, limits::kTime);
}

std::vector<Snap::Stop> Snap::stopsAround(Millis time) const {
    std::vector<Stop> stops;
    const Millis round = time - floorMod(time + m_utcOffset, m_step);
    for (const Millis each : {round - m_step, round, round + m_step})
        stops.push_back({each, each});
    if (m_grid) {
        const Millis lastEnd = m_grid->lastStartFor(time + m_transit - m_grid->size) + m_grid->size - m_transit;
        for (const Millis end : {lastEnd, lastEnd + m_grid->slide})
            stops.insert(stops.end(), {{end, end}, {end - 1, end - 1 - m_step / 3}});
    }
    return stops;
}

Millis Snap::nearest(Millis time) const {
    time = clamped(time);
    return clamped(
        std::ranges::min(stopsAround(time), {}, [time](const Stop& stop) { return std::abs(stop.place - time); }).time);
}

Millis Snap::next(Millis time, bool up) const {
    Millis best = up ? kMaxWatermark : kMinWatermark;
    for (const Stop& stop : stopsAround(time)) {
        if (up && stop.time > time)
            best = std::min(best, stop.time);
        else if (!up && stop.time < time)
            best = std::max(best, stop.time);
    }
    return clamped(best);
}

} // namespace wmlab
