#pragma once

#include "core/analysis/diagnosis/clocks.h"

namespace wmlab {

/// A stretch in which one input had no event.
struct Silence {
    Millis from = 0;
    Millis to = 0;
    /// Events that came on other inputs meanwhile.
    std::size_t others = 0;
    /// The greatest timestamp of all at its end.
    Millis lead = kMinWatermark;
    /// The input's next events that were still well short of that: they had only been held up.
    std::size_t backlog = 0;

    Millis length() const { return saturatedDifference(to, from); }
};

/// The events of a generator, a stream or the whole input.
struct Traffic {
    std::size_t events = 0;
    Millis minTs = kMaxWatermark;
    Millis maxTs = kMinWatermark;
    std::size_t lastRow = 0;
    /// The greatest timestamp of all when its last event came.
    Millis leadAtLast = kMinWatermark;
    /// How many of its last events in a row left it several windows behind the greatest timestamp of all.
    std::size_t trailing = 0;
    /// The longest silence that ended with an event. The wait for the first event counts.
    Silence longest;
    /// The lengths of the four longest silences, longest first.
    std::array<Millis, 4> pauses{};
    /// From the last event, or the start, to the last event of the whole input.
    Silence tail;

    /// A pause that is long for this input, with up to three outages left out.
    Millis ordinaryPause() const { return pauses.back(); }
};

/// What the input looks like, whatever the job made of it. An outlier counts as traffic, but its timestamp does not.
struct TrafficSurvey {
    /// Of a run at its first stage. Throws Cancelled.
    TrafficSurvey(const Run& run, const std::stop_token& stop);

    /// The stream with the most events.
    int mainStream() const;

    Generators generators;
    Clocks clocks;
    std::vector<Traffic> byGenerator;
    std::vector<Traffic> byStream;
    Traffic all;
    /// Nine events in ten are no further than this below an earlier one of their stream.
    Millis usualDisorder = 0;
};

} // namespace wmlab
