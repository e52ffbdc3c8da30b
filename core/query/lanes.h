#pragma once

#include "core/base/seeker.h"
#include "core/engine/run.h"

namespace wmlab {

/// One input with a watermark of its own: a partition or, where there is no generator for each, a reader.
struct Lane {
    int stream = 0;
    int reader = 0;
    /// -1 for a reader.
    int partition = -1;

    auto operator<=>(const Lane&) const = default;
};

struct LaneState {
    Millis watermark;
    bool idle;
    /// The operator's watermark is waiting for it.
    bool holds;
    bool paused;
    Standing standing;
};

/// All the lanes of the first stage. A later stage has none, since its one input is the stage before.
std::vector<Lane> lanesOf(const Run& run);
/// The lane whose generator sees that partition's events.
Lane laneOf(const Settings& settings, int stream, int partition);
/// The lane through which the record came.
Lane laneOf(const Run& run, std::size_t row);
/// The lane that holds the watermark at that time, or the first of several that tie.
std::optional<Lane> holderAt(const Run& run, Millis at);

const Column<SourceStep>& stepsOf(const SourceHistory& source, const Lane& lane);
LaneState laneStateAt(const Run& run, const Lane& lane, Millis at);

/// The watermark that a stream offers the first stage at that time: the least of its readers that are not idle.
SourceStep streamStateAt(const Run& run, std::size_t stream, Millis at);

/// The records that have arrived on it and are not yet read, at the end of that millisecond.
std::size_t waitingAt(const Run& run, const Lane& lane, Millis at);
/// The records that wait to be read on all lanes together.
std::size_t waitingAt(const Run& run, Millis at);
/// When the run has nothing more to show: its end or, for a backlog that is given ample time, soon after its last step.
Millis lastEventfulTime(const Run& run);

/// The states of some lanes at times that never fall, each found from the one before.
class LaneWalker {
public:
    /// Keeps a reference to `run`.
    LaneWalker(const Run& run, std::span<const Lane> lanes);

    void moveTo(Millis at);
    LaneState state(std::size_t lane) const;

private:
    struct Track {
        Lane lane;
        const Column<SourceStep>* steps;
        const Column<SourceStep>* readerSteps;
        Seeker taken{};
    };

    const Run& m_run;
    std::vector<Track> m_tracks;
    Seeker m_holds;
    Millis m_at = kMinWatermark;
};

/// Numbers partitions across all streams, so that each has its own colour.
int colourIndex(const Settings& settings, int stream, int partition);
int colourIndex(const Settings& settings, const Lane& lane);

} // namespace wmlab
