#pragma once

#include "core/engine/run.h"

#include <QString>

#include <stop_token>

namespace wmlab {

/// A change of settings that saves one event, and has been proved by a run.
struct EventFix {
    /// `Watermark delay 6.001 s`.
    QString label;
    Settings settings;
};

/// For a dropped event, the smallest idleness, delay and allowed lateness that would each have kept it, as far as
/// any would. Throws Cancelled.
std::vector<EventFix> fixesForDroppedEvent(const Run& run, std::size_t row, const std::stop_token& stop = {});

/// For a left and a right row that did not join: the least idleness or delay that joins them, or else the nearest bound
/// or smallest round window that takes both.
std::vector<EventFix> fixesForMissedMatch(const Run& run, std::size_t left, std::size_t right,
                                          const std::stop_token& stop = {});

/// For a row that a join still holds at the end: the longest round idleness, and the longest delay, that let it out.
std::vector<EventFix> fixesForHeldRow(const Run& run, std::size_t row, const std::stop_token& stop = {});

} // namespace wmlab
