#pragma once

#include "app/render/ticks.h"

#include <QLineF>
#include <QPolygonF>
#include <QRectF>

#include <algorithm>
#include <cmath>
#include <optional>

namespace wmlab {

/// Maps processing time and event time to pixels. In the Lag view a constant event time is a rising diagonal.
struct Frame {
    QRectF area;
    TimeAxis across;
    /// Event time, or arrival minus event time.
    TimeAxis up;
    bool lag = false;
    /// The vertical scale is even within a second of its origin and logarithmic beyond, so that both seconds and hours
    /// can be read. `up.lower` and `up.upper` are then on that scale, and a constant event time is a curve.
    bool isBent = false;

    double x(Millis at) const {
        return area.left() + (across.offsetOf(at) - across.lower) * area.width() / across.span();
    }
    /// From a value of the vertical axis to its offset on the scale, and back.
    double offsetOfValue(Millis value) const {
        const double offset = up.offsetOf(value);
        if (!isBent)
            return offset;
        // This is asinh. The library's takes several times as long, for digits that no pixel shows.
        const double seconds = std::abs(offset) * (1.0 / kSecond);
        const double bent = std::log(static_cast<float>(seconds + std::sqrt(seconds * seconds + 1)));
        return std::copysign(kSecond * bent, offset);
    }
    Millis valueAtOffset(double offset) const {
        return up.timeAt(isBent ? kSecond * std::sinh(std::clamp(offset / kSecond, -50.0, 50.0)) : offset);
    }
    double yOfValue(Millis value) const {
        return area.bottom() - (offsetOfValue(value) - up.lower) * area.height() / up.span();
    }
    Millis valueOf(Millis at, Millis time) const { return lag ? saturatedDifference(at, time) : time; }
    double y(Millis at, Millis time) const { return yOfValue(valueOf(at, time)); }
    QPointF point(Millis at, Millis time) const { return {x(at), y(at, time)}; }

    bool isInSight(QPointF place) const { return place.y() >= area.top() && place.y() <= area.bottom(); }
    bool isBetweenSides(QPointF place) const { return place.x() >= area.left() - 1 && place.x() <= area.right() + 1; }

    double offsetAtX(double x) const { return across.lower + (x - area.left()) * across.span() / area.width(); }
    double offsetAtY(double y) const { return up.lower + (area.bottom() - y) * up.span() / area.height(); }
    Millis atX(double x) const { return across.timeAt(offsetAtX(x)); }

    // The clock at the edges of the area, rounded outwards.
    Millis firstAt() const { return across.timeAt(across.lower); }
    Millis lastAt() const { return across.timeAt(across.upper + 1); }
    /// Of the vertical axis.
    TimeWindow visibleValues() const { return {valueAtOffset(up.lower), valueAtOffset(up.upper + 1)}; }
    /// The event times that can be seen somewhere in the area.
    TimeWindow visibleTimes() const;

    // Cut just outside the area's top and bottom, since painters are slow or wrong with far coordinates.
    std::optional<QLineF> clipped(QLineF line) const;
    QPolygonF clipped(const QPolygonF& polygon) const;
};

} // namespace wmlab
