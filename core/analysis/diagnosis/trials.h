#pragma once

#include "core/analysis/diagnosis/findings.h"

namespace wmlab {

/// A guess that reading made, tried the other way, and the different verdict that this gives.
struct Trial {
    enum class Guess {
        /// The last partition that has a record is the last that there is.
        PartitionCount,
        /// Rows that name no partition come from as many as there are readers.
        RebalancedRows,
        /// The job goes by Kafka's record timestamp.
        RecordTimestamp,
        /// The job reads each record as it is written, and not a backlog.
        LiveReading
    };

    Guess guess;
    /// The value of the flag that tries it: a count, a column or a pace.
    QString value;
    Scenario scenario;
    /// What then goes wrong.
    Cause cause;
    Summary after;

    /// `--partitions 9`.
    QString flag() const;
};

/// Tries each guess the other way. Returns only the trials that bring a cause which `findings` lack. `chosen` is as for
/// assumptionsOf. Throws Cancelled.
std::vector<Trial> tryAssumptions(const Run& run, const std::vector<Finding>& findings, const QStringList& chosen,
                                  const std::stop_token& stop = {});

/// What was guessed, and what happens otherwise. It names no flag.
QString trialText(const Trial& trial, const Summary& before);

} // namespace wmlab
