#pragma once

#include "core/analysis/explain/waiting.h"

#include <stop_token>

namespace wmlab {

struct FiringEvent {
    int stream = 0;
    int partition = 0;
    std::string key;
    Millis ts = 0;
    /// It only has to wake its partition, so a lower timestamp would do as well.
    bool anyTimestamp = false;
};

/// Empty if the next periodic emit alone fires the window.
using FiringEvents = std::vector<FiringEvent>;

struct FiringSearchResult {
    /// Nothing if no events could.
    std::optional<FiringEvents> events;
    /// If false, the search stopped early because runs were slow. The events fire the window, but fewer or lower ones
    /// may too.
    bool isComplete = true;
};

/// The fewest events, with the lowest timestamps, that fire the window if they arrive at `waiting.at`, in place of
/// all later input, and one more periodic emit happens. Proved by simulating. Throws Cancelled.
FiringSearchResult findFiringEvents(const Run& run, const Waiting& waiting, const std::stop_token& stop = {});

/// A sentence or two to follow explainWaiting().
QString firingEventsText(const Run& run, const Waiting& waiting, const std::optional<FiringEvents>& events);

/// The scenario with the events added at its `until`, and one more periodic emit.
Scenario withFiringEvents(Scenario scenario, const FiringEvents& events);

} // namespace wmlab
