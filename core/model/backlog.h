#pragma once

#include "core/model/scenario.h"

namespace wmlab {

// The default rate and batch size for reading a backlog. The batch size is Kafka's max.poll.records.
inline constexpr int kBacklogRate = 1000;
inline constexpr int kBacklogBatch = 500;

/// The settings of a job that starts after the whole input has arrived, and reads from the earliest offset. Restarts
/// move with the start.
Settings asBacklog(const Scenario& scenario);
/// The settings of a job that runs from the first record on, and reads each as it arrives.
Settings asLive(const Scenario& scenario);
/// Whether nothing arrives once the job has started.
inline bool isAllBacklog(const Scenario& scenario) {
    return scenario.hasBacklog() && scenario.lastArrival() == scenario.settings.start;
}
/// A time by which the job has read all that it can. It is an upper bound: simulating time without input is free.
Millis timeToCatchUp(const Scenario& scenario);

} // namespace wmlab
