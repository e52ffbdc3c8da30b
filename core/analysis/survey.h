#pragma once

#include "core/analysis/inputs.h"

#include <stop_token>

namespace wmlab {

/// A stretch in which one input had no event.
struct Silence {
    Millis from = 0;
    Millis to = 0;
    /// Events that came on other inputs meanwhile.
    std::size_t others = 0;
    /// The greatest timestamp of all at its end, and how far that rose during it.
    Millis lead = kMinWatermark;
    Millis leadRise = 0;

    Millis length() const { return saturatedDifference(to, from); }
};

/// The events of a generator, a stream or the whole input.
struct Traffic {
    std::size_t events = 0;
    Millis minTs = kMaxWatermark;
    Millis maxTs = kMinWatermark;
    /// The furthest that an event lay below an earlier one.
    Millis disorder = 0;
    std::size_t lastRow = 0;
    /// The longest that ended with an event; the wait for the first counts.
    Silence longest;
    Millis secondLongest = 0;
    /// From the last event, or the start, to the last event of the whole input.
    Silence tail;
};

/// What the input looks like, whatever the operator made of it.
struct TrafficSurvey {
    /// Throws Cancelled.
    TrafficSurvey(const Run& run, const std::stop_token& stop);

    Generators generators;
    /// Events dated far ahead of those around them. They count as traffic, but their timestamps do not.
    std::vector<std::size_t> wild;
    std::vector<Traffic> byGenerator;
    std::vector<Traffic> byStream;
    Traffic all;
};

/// How long a result can be held up before that is worth a finding: about one window.
Millis maxWaitFor(const Stage& op);

} // namespace wmlab
