#pragma once

#include "core/base/time.h"

#include <QString>

#include <functional>
#include <vector>

namespace wmlab {

struct Tick {
    double value;
    QString label;
};

/// An axis of milliseconds, plotted as offsets from `origin` so that a double is exact to the millisecond.
struct TimeAxis {
    Millis origin = 0;
    double lower = 0;
    double upper = 1;

    double span() const { return upper - lower; }
    double offsetOf(Millis time) const { return static_cast<double>(saturatedDifference(time, origin)); }
    /// Rounded down, and clamped so that arithmetic on it cannot overflow.
    Millis timeAt(double offset) const;
};

/// The least of 1, 2, 5, 10, 20 and so on that is `value` or more.
double roundNumber(double value);
/// The shortest round duration that is `least` or more.
Millis roundDuration(double least);

/// As many ticks at round times as fit on an axis `pixels` long. `room` gives the pixels that a label needs.
/// `utcOffset` makes the times round in the user's zone.
std::vector<Tick> timeTicks(const TimeAxis& axis, double pixels, Millis utcOffset,
                            const std::function<QString(Millis)>& label,
                            const std::function<double(const QString&)>& room);

} // namespace wmlab
