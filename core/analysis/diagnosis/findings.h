#pragma once

#include "core/analysis/diagnosis/facts.h"
#include "core/engine/summary.h"

namespace wmlab {

enum class Cause {
    SilentPartition,
    UnusedReader,
    OtherStream,
    RebalancedRows,
    AllQuiet,
    NoWatermarks,
    LongInterval,
    FutureTimestamp,
    SecondsAsMillis,
    OvertakenPartition,
    IdleTooSoon,
    DelayTooSmall,
    DayOffset,
    LateTail,
    ZoneShift,
    Backlog,
    LateResult,
    MissedPairs,
    FlinkBug,
    StateGrowth,
    AlignmentStall,
    IdleBacklog,
    RestartRepeats,
    LatePartition,
    InputEnded,
    NoResults,
    UnreadEvents
};

/// `silent-partition`, as `wmlab explain` prints it.
QString causeName(Cause cause);

/// Other settings, and the figures of their run.
struct Choice {
    Settings settings;
    Summary after;
};

/// Plain data. core/analysis/diagnosis/finding_text.h words it.
struct Finding {
    Cause cause;
    Facts facts;
    /// Roughly the events that it loses or holds up.
    double harm = 0;
    /// Where it shows: a moment, and perhaps a record or a window of `stage`.
    Millis at = 0;
    Item item;
    std::size_t stage = 0;
    /// Results that were due when the input stopped, and had not come.
    std::size_t overdue = 0;
    /// Results have stopped, and more of the same traffic would not bring them.
    bool stalls = false;
    /// The job's results are wrong or incomplete in a way that no count of dropped events shows.
    bool breaksJob = false;
    /// Wrong clocks have run the watermark past it, so it will hold results back only once they are mended.
    bool isMasked = false;
    Summary before;
    /// Changes of settings that do more good than harm. The first is the fix.
    std::vector<Choice> choices;
    /// Changes that a user might think of, and that do harm.
    std::vector<Choice> rejected;

    bool failsCheck() const { return stalls || breaksJob; }
};

/// Whether an input holds the watermark back. Every row moves the watermark before any filter or key is applied, so an
/// incomplete run can still report this.
bool isAtTheSources(const Finding& finding);

/// What is wrong with the job, most harmful first. Runs each choice. Throws Cancelled.
std::vector<Finding> diagnose(const Run& run, const std::stop_token& stop = {});
/// As diagnose(), but with no choices, which saves most of the runs.
std::vector<Finding> findCauses(const Run& run, const std::stop_token& stop = {});

} // namespace wmlab
