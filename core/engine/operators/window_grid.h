#pragma once

#include "core/base/time.h"

namespace wmlab {

/// The starts `first`, `first + slide`, … `last` of some windows of a WindowGrid. None if `first` is above `last`.
struct WindowStarts {
    Millis first;
    Millis last;

    bool empty() const { return first > last; }
};

/// Flink's tumbling, sliding and cumulating window assigners. A window starts at `offset` plus each multiple of
/// `slide`.
struct WindowGrid {
    Millis size;
    Millis slide;
    Millis offset;
    /// Above 0 for CUMULATE: each window then also has shorter ones with the same start, one for each multiple of this.
    Millis cumulateStep = 0;

    /// The distance between two windows' ends.
    Millis slice() const { return cumulateStep > 0 ? cumulateStep : slide; }
    /// The end of the slice that holds `time`.
    Millis sliceEndFor(Millis time) const { return time - floorMod(time - offset, slice()) + slice(); }
    /// The start of the last window that begins at or before `time`.
    Millis lastStartFor(Millis time) const { return time - floorMod(time - offset, slide); }
    TimeWindow lastWindowFor(Millis time) const { return {lastStartFor(time), lastStartFor(time) + size}; }
    /// The most windows that hold one time.
    Millis depth() const { return (size - 1) / slice() + 1; }

    /// The windows of full size that hold `time` and that `watermark` has not closed.
    WindowStarts assign(Millis time, Millis watermark = kMinWatermark, Millis lateness = 0) const {
        const Millis last = lastStartFor(time);
        const Millis untilClosed = size - 1 + lateness;
        if (last + size <= time || last + untilClosed <= watermark)
            return {last + slide, last};
        Millis first = size <= slide ? last : last - (last + size - 1 - time) / slide * slide;
        if (first + untilClosed <= watermark)
            first += ((watermark - first - untilClosed) / slide + 1) * slide;
        return {first, last};
    }

    bool operator==(const WindowGrid&) const = default;
};

} // namespace wmlab
