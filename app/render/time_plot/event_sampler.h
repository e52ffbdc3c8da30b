#pragma once

#include "app/render/time_plot/plot_axes.h"
#include "core/engine/run.h"

namespace wmlab {

/// Consecutive records that stand for `weight` records each.
struct SampledRange {
    std::size_t first;
    std::size_t last;
    float weight;
};

/// Chooses at most about `budget` of the records from `first` to `last`, whatever their number. From each narrow
/// column of pixels it takes all records or, if there are too many, two ranges of them and the extremes.
/// With `visibleOnly` the ranges come from blocks that are partly visible. They are in the order of their first rows.
std::vector<SampledRange> sampleRecords(const Run& run, const PlotAxes& axes, std::size_t first, std::size_t last,
                                        std::size_t budget, bool visibleOnly);

} // namespace wmlab
