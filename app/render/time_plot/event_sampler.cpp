#include "app/render/time_plot/event_sampler.h"

#include "core/base/seeker.h"

namespace wmlab {
namespace {

constexpr double kColumnWidth = 3;
/// Reading a few ranges of neighbouring rows is much faster than reading every nth row.
constexpr std::size_t kRangesPerColumn = 2;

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
SampledRange narrowToVisible(const Run& run, const PlotAxes& axes, SampledRange column,
                             std::vector<SampledRange>& ranges) {
    const TimeWindow visible = axes.visibleValues();
    const Column<EventBlock>& blocks = run.input().blocks();
    const EventBlock* least = &blocks[column.first / kBlockRows];
    const EventBlock* greatest = least;
    SampledRange seen{column.last, column.first, 1};
    for (std::size_t block = column.first / kBlockRows; block * kBlockRows < column.last; ++block) {
        if (blocks[block].minLag < least->minLag)
            least = &blocks[block];
        if (blocks[block].maxLag > greatest->maxLag)
            greatest = &blocks[block];
        if (const TimeWindow values = valuesOfBlock(run, axes.isLag, block);
            values.end >= visible.start && values.start <= visible.end)
            seen = {std::min(seen.first, std::max(column.first, block * kBlockRows)),
                    std::min(column.last, (block + 1) * kBlockRows), 1};
    }
    for (const std::size_t row : {least->minLagRow, greatest->maxLagRow}) {
        if (row >= column.first && row < column.last)
            ranges.push_back({row, row + 1, 1});
    }
    return seen;
}

} // namespace

std::vector<SampledRange> sampleRecords(const Run& run, const PlotAxes& axes, std::size_t first, std::size_t last,
                                        std::size_t budget, bool visibleOnly) {
    if (last - first <= budget)
        return {{first, last, 1}};
    const std::size_t perRange =
        static_cast<std::size_t>(static_cast<double>(budget) * kColumnWidth / axes.area.width()) / kRangesPerColumn + 1;
    std::vector<SampledRange> ranges;
    Seeker arrived(first);
    for (int index = 1; first < last; ++index) {
        const double right = axes.area.left() + index * kColumnWidth;
        const Millis at = right < axes.area.right() ? axes.atX(right) : kMaxWatermark;
        SampledRange column{
            first, std::min(last, arrived.seek(run.input().at(), [at](Millis arrival) { return arrival <= at; })), 1};
        first = column.last;
        const auto before = std::ssize(ranges);
        if (visibleOnly && column.last - column.first > kRangesPerColumn * perRange)
            column = narrowToVisible(run, axes, column, ranges);
        const std::size_t count = column.last - std::min(column.first, column.last);
        if (count > 0 && count <= kRangesPerColumn * perRange)
            ranges.push_back(column);
        for (std::size_t piece = 0; count > kRangesPerColumn * perRange && piece < kRangesPerColumn; ++piece) {
            const std::size_t start = column.first + piece * count / kRangesPerColumn;
            ranges.push_back(
                {start, start + perRange, static_cast<float>(count) / static_cast<float>(kRangesPerColumn * perRange)});
        }
        std::ranges::sort(ranges.begin() + before, ranges.end(), {},
                          [](const SampledRange& each) { return std::pair(each.first, each.last); });
    }
    return ranges;
}

} // namespace wmlab
