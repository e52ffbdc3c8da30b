#pragma once

#include "core/model/scenario.h"

namespace wmlab {

// What a backlog is read with, unless a stream says otherwise. The batch is Kafka's max.poll.records.
inline constexpr int kBacklogRate = 1000;
inline constexpr int kBacklogBatch = 500;

/// The settings of a job that starts from the earliest offset once the whole input is there. Restarts keep their
/// distance from the start.
Settings asBacklog(const Scenario& scenario);
/// The settings of a job that runs from the first record on, and reads each as it arrives.
Settings asLive(const Scenario& scenario);
/// Whether nothing arrives once the job has started.
inline bool isAllBacklog(const Scenario& scenario) {
    return scenario.hasBacklog() && scenario.lastArrival() == scenario.settings.start;
}
/// A time by which the job has read all that it can. It is generous, since silence costs nothing.
Millis timeToCatchUp(const Scenario& scenario);

} // namespace wmlab
