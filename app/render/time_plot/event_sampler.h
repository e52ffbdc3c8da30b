#pragma once

#include "app/render/time_plot/frame.h"
#include "core/engine/run.h"

namespace wmlab {

/// Consecutive records that stand for `weight` records each.
struct SampleRun {
    std::size_t first;
    std::size_t last;
    float weight;
};

/// Chooses at most about `budget` of the records from `first` to `last`, whatever their number. From each narrow
/// column of the frame it takes all records or, where they crowd, two runs of them and the column's extremes.
/// With `inSightOnly` the runs come from blocks that reach into the frame. They are in the order of their first rows.
std::vector<SampleRun> sampleRecords(const Run& run, const Frame& frame, std::size_t first, std::size_t last,
                                     std::size_t budget, bool inSightOnly);

/// The runs lie far apart, so each would begin with a wait for memory. This fetches them a few calls of `visit` ahead.
template <typename Visit>
void forEachRun(const EventLog& log, std::span<const SampleRun> runs, Visit visit) {
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const SampleRun& ahead = runs[std::min(index + 6, runs.size() - 1)];
        for (const std::size_t row : {ahead.first, ahead.last - 1}) {
            log.at().prefetch(row);
            log.ts().prefetch(row);
            log.route().prefetch(row);
        }
        visit(runs[index]);
    }
}

} // namespace wmlab
