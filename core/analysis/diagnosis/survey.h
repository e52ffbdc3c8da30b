#pragma once

#include "core/analysis/diagnosis/clocks.h"

namespace wmlab {

/// An input is far behind once it lags by this many times maxWaitFor(). Ordinary disorder does not reach that.
inline constexpr Millis kWindowsFarBehind = 5;
/// So many old events in a row are a backlog. One or two may only be late.
inline constexpr std::size_t kOldEventsInARow = 3;

/// A stretch of processing time in which one input had no event.
struct Silence {
    Millis from = 0;
    Millis to = 0;
    std::size_t eventsElsewhere = 0;
    /// The largest timestamp of all inputs when it ended.
    Millis maxTsAtEnd = kMinWatermark;
    /// How many of the input's next events were still well below that. They had only been held up.
    std::size_t oldEventsAfter = 0;

    Millis length() const { return saturatedDifference(to, from); }
};

/// The events of a generator, a stream or the whole input.
struct Traffic {
    std::size_t events = 0;
    Millis minTs = kMaxWatermark;
    Millis maxTs = kMinWatermark;
    std::size_t lastRow = 0;
    /// The largest timestamp of all inputs when its last event came.
    Millis maxTsOfAllAtLastEvent = kMinWatermark;
    /// How many of its last events in a row were far behind the largest timestamp of all inputs.
    std::size_t lastEventsFarBehind = 0;
    /// The longest silence that ended with an event. The wait for the first event counts.
    Silence longestSilence;
    /// The lengths of the longest silences, longest first.
    std::array<Millis, 4> longestPauses{};
    /// From its last event, or from the start, to the last event of the whole input.
    Silence lastSilence;

    /// A pause that is long for this input. Up to three longer ones are taken to be outages.
    Millis ordinaryPause() const { return longestPauses.back(); }
    Millis timestampSpan() const { return saturatedDifference(maxTs, minTs); }
    /// How far it was behind `reference` while it was still sending. A pause after its last event does not count.
    Millis lagWhileSending(Millis reference) const {
        return saturatedDifference(std::min(reference, maxTsOfAllAtLastEvent), maxTs);
    }
};

/// What the input looks like, whatever the job made of it. An outlier counts with its plausible timestamp.
struct TrafficSurvey {
    /// Of a run at its first operator. Throws Cancelled.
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
