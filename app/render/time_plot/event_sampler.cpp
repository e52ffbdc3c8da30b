#include "app/render/time_plot/event_sampler.h"

#include "core/base/seeker.h"

namespace wmlab {
namespace {

constexpr double kColumnWidth = 3;
/// Runs of neighbours read far fewer cache lines than an even stride.
constexpr std::size_t kRunsPerColumn = 2;

/// The least and greatest value of the vertical axis among a block's events.
TimeWindow valuesOfBlock(const Run& run, bool lag, std::size_t block) {
    if (run.settings().time == TimeCharacteristic::Ingestion) {
        const Column<Millis>& at = run.input().at();
        return lag ? TimeWindow{}
                   : TimeWindow{at[block * kBlockRows], at[std::min(at.size(), (block + 1) * kBlockRows) - 1]};
    }
    const EventBlock& events = run.input().blocks()[block];
    return lag ? TimeWindow{events.minLag, events.maxLag} : TimeWindow{events.minTs, events.maxTs};
}

/// Adds the events with the least and the greatest lag, and narrows the rows to the blocks that can be seen.
SampleRun narrowToSight(const Run& run, const Frame& frame, SampleRun column, std::vector<SampleRun>& runs) {
    const TimeWindow sight = frame.visibleValues();
    const Column<EventBlock>& blocks = run.input().blocks();
    const EventBlock* least = &blocks[column.first / kBlockRows];
    const EventBlock* greatest = least;
    SampleRun seen{column.last, column.first, 1};
    for (std::size_t block = column.first / kBlockRows; block * kBlockRows < column.last; ++block) {
        least = blocks[block].minLag < least->minLag ? &blocks[block] : least;
        greatest = blocks[block].maxLag > greatest->maxLag ? &blocks[block] : greatest;
        if (const TimeWindow values = valuesOfBlock(run, frame.lag, block);
            values.end >= sight.start && values.start <= sight.end)
            seen = {std::min(seen.first, std::max(column.first, block * kBlockRows)),
                    std::min(column.last, (block + 1) * kBlockRows), 1};
    }
    for (const std::size_t row : {least->minLagRow, greatest->maxLagRow}) {
        if (row >= column.first && row < column.last)
            runs.push_back({row, row + 1, 1});
    }
    return seen;
}

} // namespace

std::vector<SampleRun> sampleRecords(const Run& run, const Frame& frame, std::size_t first, std::size_t last,
                                     std::size_t budget, bool inSightOnly) {
    if (last - first <= budget)
        return {{first, last, 1}};
    const std::size_t perRun =
        static_cast<std::size_t>(static_cast<double>(budget) * kColumnWidth / frame.area.width()) / kRunsPerColumn + 1;
    std::vector<SampleRun> runs;
    Seeker arrived(first);
    for (int index = 1; first < last; ++index) {
        const double right = frame.area.left() + index * kColumnWidth;
        const Millis at = right < frame.area.right() ? frame.atX(right) : kMaxWatermark;
        SampleRun column{
            first, std::min(last, arrived.seek(run.input().at(), [at](Millis arrival) { return arrival <= at; })), 1};
        first = column.last;
        const auto before = std::ssize(runs);
        if (inSightOnly && column.last - column.first > kRunsPerColumn * perRun)
            column = narrowToSight(run, frame, column, runs);
        const std::size_t count = column.last - std::min(column.first, column.last);
        if (count > 0 && count <= kRunsPerColumn * perRun)
            runs.push_back(column);
        for (std::size_t piece = 0; count > kRunsPerColumn * perRun && piece < kRunsPerColumn; ++piece) {
            const std::size_t start = column.first + piece * count / kRunsPerColumn;
            runs.push_back(
                {start, start + perRun, static_cast<float>(count) / static_cast<float>(kRunsPerColumn * perRun)});
        }
        std::ranges::sort(runs.begin() + before, runs.end(), {},
                          [](const SampleRun& each) { return std::pair(each.first, each.last); });
    }
    return runs;
}

} // namespace wmlab
