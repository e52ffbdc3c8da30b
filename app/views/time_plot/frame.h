#pragma once

#include "app/views/ticks.h"

#include <QLineF>
#include <QPolygonF>
#include <QRectF>

#include <optional>

namespace wmlab {

/// Maps processing time and event time to pixels. In the Lag view a constant event time is a rising diagonal.
struct Frame {
    QRectF area;
    TimeAxis across;
    /// Event time, or arrival minus event time.
    TimeAxis up;
    bool lag = false;

    double x(Millis at) const {
        return area.left() + (across.offsetOf(at) - across.lower) * area.width() / across.span();
    }
    /// The place of a value of the vertical axis.
    double yOfValue(Millis value) const {
        return area.bottom() - (up.offsetOf(value) - up.lower) * area.height() / up.span();
    }
    Millis valueOf(Millis at, Millis time) const { return lag ? saturatedDifference(at, time) : time; }
    double y(Millis at, Millis time) const { return yOfValue(valueOf(at, time)); }
    QPointF point(Millis at, Millis time) const { return {x(at), y(at, time)}; }

    double offsetAtX(double x) const { return across.lower + (x - area.left()) * across.span() / area.width(); }
    double offsetAtY(double y) const { return up.lower + (area.bottom() - y) * up.span() / area.height(); }
    Millis atX(double x) const { return across.timeAt(offsetAtX(x)); }

    // The clock at the edges of the area, rounded outwards.
    Millis firstAt() const { return across.timeAt(across.lower); }
    Millis lastAt() const { return across.timeAt(across.upper + 1); }
    /// The event times that can be seen somewhere in the area.
    TimeWindow visibleTimes() const;

    // Cut just outside the area's top and bottom, since painters are slow or wrong with far coordinates.
    std::optional<QLineF> clipped(QLineF line) const;
    QPolygonF clipped(const QPolygonF& polygon) const;
};

} // namespace wmlab
