#pragma once

#include "core/base/time.h"

namespace wmlab {

/// The starts `first`, `first + step`, … `last` of some windows of a WindowGrid. None if `first` is above `last`.
struct WindowStarts {
    Millis first;
    Millis last;

    bool empty() const { return first > last; }
};

/// Windows whose bounds all keys share: one of `size` starts at `offset` plus each multiple of `step`.
struct WindowGrid {
    Millis size;
    Millis step;
    Millis offset;
    /// If above 0, each window also has shorter ones, with the same start and an end at each multiple of this.
    Millis growth = 0;

    /// The distance between two windows' ends.
    Millis slice() const { return growth > 0 ? growth : step; }
    /// The end of the slice that holds `time`.
    Millis sliceEndFor(Millis time) const { return time - floorMod(time - offset, slice()) + slice(); }
    /// The start of the last window that begins at or before `time`.
    Millis lastStartFor(Millis time) const { return time - floorMod(time - offset, step); }
    TimeWindow lastWindowFor(Millis time) const { return {lastStartFor(time), lastStartFor(time) + size}; }
    /// The most windows that hold one time.
    Millis depth() const { return (size - 1) / slice() + 1; }

    /// The windows of full size that hold `time` and that `watermark` has not closed.
    WindowStarts assign(Millis time, Millis watermark = kMinWatermark, Millis lateness = 0) const {
        const Millis last = lastStartFor(time);
        const Millis untilClosed = size - 1 + lateness;
        if (last + size <= time || last + untilClosed <= watermark)
            return {last + step, last};
        Millis first = size <= step ? last : last - (last + size - 1 - time) / step * step;
        if (first + untilClosed <= watermark)
            first += ((watermark - first - untilClosed) / step + 1) * step;
        return {first, last};
    }

    bool operator==(const WindowGrid&) const = default;
};

} // namespace wmlab
