#pragma once

#include "core/engine/history/source_history.h"
#include "core/engine/schedule/reading.h"

#include <stop_token>

namespace wmlab {

struct ScheduledSources {
    Reading reading;
    SourceHistory history;
};

/// Simulates the sources of a scenario in which records wait or are read twice: it has a backlog, a rate, alignment,
/// restarts, or partitions that begin and end. What is read then depends on the watermarks, so one pass computes both.
/// Throws RunError or Cancelled.
ScheduledSources playSchedule(const Scenario& scenario, const Reading& arrivals, const std::stop_token& stop);

} // namespace wmlab
