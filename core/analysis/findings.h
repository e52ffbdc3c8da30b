#pragma once

#include "core/engine/summary.h"

#include <QStringList>

#include <stop_token>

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
    DayOffset
};

/// `silent-partition`, as `wmlab explain` prints it.
QString causeName(Cause cause);

/// Where a finding shows: a moment, and perhaps a record or one of the run's windows.
struct Evidence {
    Millis at = 0;
    std::optional<std::size_t> row;
    std::optional<std::uint32_t> window;
};

/// Settings whose run drops fewer events, fires more windows, fires them sooner or starts days at midnight.
struct Fix {
    /// `Idleness 5 s`.
    QString label;
    Settings settings;
    Summary after;
    /// Sentences: the figures that get better, and what is paid for them.
    QString gain;
    QString cost;
};

struct Finding {
    Cause cause;
    QString title;
    QStringList sentences;
    Evidence evidence;
    /// Roughly the events that it loses or holds up.
    double harm = 0;
    std::optional<Fix> fix;
    /// The Java that makes the fix, or that mends a cause that is no setting. May be empty.
    QString code;
};

/// What is wrong with the run, most harmful first. Runs each fix. Throws Cancelled.
std::vector<Finding> diagnose(const Run& run, const std::stop_token& stop = {});

} // namespace wmlab
