#pragma once

#include "core/model/settings.h"

namespace wmlab {

/// The starts `first`, `first + step`, … `last` of some aligned windows. None if `first` is above `last`.
struct WindowStarts {
    Millis first;
    Millis last;

    bool empty() const { return first > last; }
};

/// The tumbling or sliding windows that hold `time` and that `watermark` has not closed.
inline WindowStarts assignWindows(const Operator& op, Millis time, Millis watermark = kMinWatermark) {
    const Millis step = op.step();
    const Millis last = op.lastStartFor(time);
    const Millis untilClosed = op.size - 1 + op.lateness;
    if (last + op.size <= time || last + untilClosed <= watermark)
        return {last + step, last};
    Millis first = last - (last + op.size - 1 - time) / step * step;
    if (first + untilClosed <= watermark)
        first += ((watermark - first - untilClosed) / step + 1) * step;
    return {first, last};
}

} // namespace wmlab
