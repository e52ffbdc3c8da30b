#pragma once

#include "core/analysis/diagnosis/inputs.h"

#include <stop_token>

namespace wmlab {

/// An event that is dated in the future.
struct Outlier {
    std::size_t row;
    /// What the events around it say that the time was.
    Millis plausible;
};

/// Which of the input's timestamps cannot be trusted. None, unless the job goes by them.
struct Clocks {
    /// Throws Cancelled.
    Clocks(const Run& run, const Generators& generators, const std::stop_token& stop);

    /// By stream, the zone's offset by which all its timestamps are ahead, or 0.
    std::vector<Millis> shifts;
    /// The same events twice: by their rows in the run, and by their rows in the scenario's input. A timestamp is
    /// compared with its arrival, however late the job reads it.
    std::vector<Outlier> outliers;
    std::vector<Outlier> inputOutliers;
};

/// The offset from UTC, east or west, that is within a minute of `distance`. 0 if no zone's is.
Millis zoneOffsetNear(Millis distance);

/// How long a result can be held up before that is worth a finding: one window, held between a second and a minute.
Millis maxWaitFor(const Stage& stage);

/// The value that `share` of the values lie below. `values` must not be empty.
Millis quantile(std::vector<Millis> values, double share);

} // namespace wmlab
