#pragma once

#include "core/engine/run.h"

namespace wmlab {

/// Finds the event with which the job's input passed a window's end. A result's wait is counted from there.
/// It is quick for ends that mostly rise.
class PassingEvents {
public:
    explicit PassingEvents(const Run& run) : m_run(run.atStage(0)) {}

    /// The first event at or past `end`.
    std::optional<std::size_t> first(Millis end);
    /// The same, but an event more than a minute ahead of most of the next nine has a wrong clock, and does not count.
    /// Past such an event it does not look back, and gives nothing for an end below the last.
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
