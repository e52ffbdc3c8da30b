#pragma once

#include "app/views/time_plot/frame.h"
#include "core/engine/run.h"

namespace wmlab {

/// Records in a row that stand for `weight` records each.
struct SampleRun {
    std::size_t first;
    std::size_t last;
    float weight;
};

/// The least and greatest value of the vertical axis among a block's events.
TimeWindow valuesOfBlock(const Run& run, bool lag, std::size_t block);

/// Chooses about `budget` of the records from `first` to `last`, whatever their number: all where they lie apart,
/// and where they crowd a pixel, some of each block and its extremes.
/// With `inSightOnly`, blocks wholly above or below the frame give their extremes alone.
std::vector<SampleRun> sampleRecords(const Run& run, const Frame& frame, std::size_t first, std::size_t last,
                                     std::size_t budget, bool inSightOnly);

} // namespace wmlab
