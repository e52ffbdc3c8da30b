#pragma once

#include "app/views/time_plot/frame.h"
#include "core/engine/run.h"

namespace wmlab {

/// Consecutive records that stand for `weight` records each.
struct SampleRun {
    std::size_t first;
    std::size_t last;
    float weight;
};

/// Chooses at most about `budget` of the records from `first` to `last`, whatever their number. From each narrow
/// column of the frame it takes all records or, where they crowd, a few runs of them and the column's extremes.
/// With `inSightOnly` the runs come from blocks that reach into the frame.
std::vector<SampleRun> sampleRecords(const Run& run, const Frame& frame, std::size_t first, std::size_t last,
                                     std::size_t budget, bool inSightOnly);

} // namespace wmlab
