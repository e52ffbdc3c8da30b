#pragma once

#include "core/analysis/diagnosis/survey.h"

#include <variant>

/// What was seen, for each kind of finding. fixes.cpp and finding_text.cpp do not compile until they handle all.
namespace wmlab::facts {

struct SilentPartitions {
    /// The worst first, and its silence.
    std::vector<Lane> lanes;
    Silence silence;
};

struct SilentStream {
    int stream;
    Silence silence;
};

/// Generators that see events, and whose watermark does not follow them.
struct MuteGenerators {
    int stream;
    std::vector<Lane> lanes;
    /// The watermark of the first of them.
    Millis watermark;
};

/// A stream that speaks, with timestamps far behind the others.
struct StreamBehind {
    int stream;
    Millis moved;
    Millis behind;
};

/// A partition whose old events are read long after the others' of the same time.
struct Backlog {
    Lane lane;
    Millis behind;
    /// How many partitions are like it, itself included.
    std::size_t count;
};

struct UnusedReaders {
    int stream;
};

struct RebalancedRows {
    int stream;
    std::size_t generators;
    /// How many generators have a row at `enough` or later, which the waiting window needs of all.
    std::size_t passed;
    Millis enough;
    TimeWindow window;
};

struct LongInterval {};

struct AllQuiet {
    Millis since;
    std::size_t open;
    /// What the first window lacks, where the source makes the watermarks.
    std::optional<Millis> sourceShortBy;
};

struct FutureTimestamps {
    std::size_t count;
    /// How far ahead the first of them is. It is the finding's item.
    Millis ahead;
    /// Set if they all have one key, and the input has other keys too.
    std::optional<KeyId> key;
    std::size_t generatorsAhead;
    std::size_t dropped;
};

struct ZoneShift {
    int stream;
    Millis offset;
    /// It is the watermark that is shifted against the events, and not the events against the clock.
    bool ofWatermark;
    std::size_t dropped;
};

struct SecondsAsMillis {
    std::size_t count;
    /// Only some producers are wrong.
    bool mixed;
    Millis moved;
};

struct DayOffset {
    Millis start;
    /// A window offset that is right for every day of the input, if there is one.
    std::optional<Millis> offset;
};

struct IdleTooSoon {
    Lane lane;
    Millis idleAt;
    std::size_t dropped;
    /// By stream, the longest pause of the inputs that lost events.
    std::vector<Millis> pauses;
};

struct OvertakenPartition {
    std::size_t dropped;
};

struct LateTail {
    std::size_t dropped;
    /// How far behind the watermark the finding's item was.
    Millis worst;
    /// The further lateness that keeps half, nine in ten and all of them.
    std::array<Millis, 3> needs;
};

struct Disorder {
    std::size_t dropped;
    /// How many of those other findings explain.
    std::size_t explained;
    Millis worst;
    /// The least delays that keep all of the unexplained events, and nine in ten of them. Empty if no delay is enough.
    std::vector<Millis> delays;
};

/// Results that reach a later stage behind the watermark.
struct LateResults {
    std::size_t dropped;
    Millis worst;
};

/// Pairs that a join would have given if its rows had not come behind the watermark.
struct MissedPairs {
    std::size_t pairs;
    /// Those rows, and the further delay that is enough for nine in ten and for all of them.
    std::size_t rows;
    std::array<Millis, 2> needs;
};

/// Flink 1.20 loses a watermark that a two-input operator sends while it still counts as idle.
struct LostWatermark {
    Millis watermark;
};

/// FLINK-36664: SQL's buffer is not flushed in time for windows with an offset.
struct UnflushedRows {
    std::size_t shortResults;
    std::size_t lostResults;
};

/// SQL's interval join drops a key's rows if the earliest of them has the time 0.
struct WipedRows {
    std::size_t rows;
};

/// FLINK-36663: after a restore, 1.20 gives results for windows of SQL that had passed.
struct RefiredWindows {
    std::size_t results;
};

struct StateGrowth {
    std::size_t peak;
    /// The peak of the same job if it reads each record as it arrives.
    std::optional<std::size_t> livePeak;
    /// Who had been read furthest and least far at the peak, and the event time between them. Unset if all had been
    /// read by then.
    std::optional<std::pair<Lane, Lane>> lanes;
    Millis drift;
};

struct AlignmentStall {
    Lane holder;
    Millis watermark;
    std::size_t paused;
    Millis since;
};

struct RestartRepeats {
    /// Results that a run with no restart does not give: repeats of the same result, and different ones.
    std::size_t repeated;
    std::size_t changed;
    /// Events that were dropped before a restart, and taken after it.
    std::size_t taken;
};

struct LatePartition {
    Lane lane;
    Millis begunAt;
    /// How long its first record had waited by then.
    Millis waited;
    std::size_t dropped;
    /// The further delay that would keep them.
    Millis need;
};

/// A finished reader's MAX became the job's, since all others were idle.
struct InputEnded {
    Millis at;
    std::size_t dropped;
};

/// Events keep coming, and results have stopped or never began.
struct NoResults {
    enum class Reason { LongDelay, TimestampsStopped, SidesApart, NoMatch, Trigger, Dropped, Unknown };

    Reason reason;
    std::size_t events;
    bool never;
    /// The distance between a join's sides, or else how far event time moved meanwhile.
    Millis distance;
};

struct UnreadEvents {
    std::size_t count;
    Millis oldestArrival;
};

} // namespace wmlab::facts

namespace wmlab {

using Facts =
    std::variant<facts::SilentPartitions, facts::SilentStream, facts::MuteGenerators, facts::StreamBehind,
                 facts::Backlog, facts::UnusedReaders, facts::RebalancedRows, facts::LongInterval, facts::AllQuiet,
                 facts::FutureTimestamps, facts::ZoneShift, facts::SecondsAsMillis, facts::DayOffset,
                 facts::IdleTooSoon, facts::OvertakenPartition, facts::LateTail, facts::Disorder, facts::LateResults,
                 facts::MissedPairs, facts::LostWatermark, facts::UnflushedRows, facts::WipedRows,
                 facts::RefiredWindows, facts::StateGrowth, facts::AlignmentStall, facts::RestartRepeats,
                 facts::LatePartition, facts::InputEnded, facts::NoResults, facts::UnreadEvents>;

} // namespace wmlab
