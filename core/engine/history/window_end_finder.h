#pragma once

#include "core/engine/run.h"

namespace wmlab {

/// Finds the first input event whose timestamp reaches a window's end. The wait for the window's result is measured
/// from that event's arrival. It is fast if the ends are mostly asked for in ascending order.
class WindowEndFinder {
public:
    explicit WindowEndFinder(const Run& run) : m_run(run.atStage(0)) {}

    /// The first event at or past `end`.
    std::optional<std::size_t> first(Millis end);
    /// Like first(), but ignores an event that is more than a minute ahead of most of the next nine, since its clock
    /// must be wrong. It only searches forward from such an event, so an `end` below the previous one finds nothing.
    std::optional<std::size_t> firstTrusted(Millis end);

private:
    bool isOutlier(std::size_t row) const;

    Run m_run;
    Millis m_end = kMinWatermark;
    std::optional<std::size_t> m_first;
    bool m_firstIsOutlier = false;
    Millis m_trustedEnd = kMinWatermark;
    std::size_t m_trusted = 0;
};

} // namespace wmlab
