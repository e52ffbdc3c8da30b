#include "app/views/time_plot/event_sampler.h"

namespace wmlab {

TimeWindow valuesOfBlock(const Run& run, bool lag, std::size_t block) {
    if (run.settings().time == TimeCharacteristic::Ingestion) {
        const Column<Millis>& at = run.input().at();
        return lag ? TimeWindow{}
                   : TimeWindow{at[block * kBlockRows], at[std::min(at.size(), (block + 1) * kBlockRows) - 1]};
    }
    const EventBlock& events = run.input().blocks()[block];
    return lag ? TimeWindow{events.minLag, events.maxLag} : TimeWindow{events.minTs, events.maxTs};
}

std::vector<SampleRun> sampleRecords(const Run& run, const Frame& frame, std::size_t first, std::size_t last,
                                     std::size_t budget, bool inSightOnly) {
    if (last - first <= budget)
        return {{first, last, 1}};
    const auto isInSight = [&](std::size_t block) {
        const TimeWindow values = valuesOfBlock(run, frame.lag, block);
        return !inSightOnly ||
               (frame.yOfValue(values.end) <= frame.area.bottom() && frame.yOfValue(values.start) >= frame.area.top());
    };
    const std::size_t firstBlock = first / kBlockRows;
    const std::size_t lastBlock = (last - 1) / kBlockRows;
    std::size_t inSight = 0;
    for (std::size_t block = firstBlock; block <= lastBlock; ++block)
        inSight += isInSight(block) ? 1 : 0;
    const double share = static_cast<double>(budget) / static_cast<double>(std::max<std::size_t>(inSight, 1));

    std::vector<SampleRun> runs;
    const Column<Millis>& at = run.input().at();
    for (std::size_t block = firstBlock; block <= lastBlock; ++block) {
        const std::size_t from = std::max(first, block * kBlockRows);
        const std::size_t to = std::min(last, (block + 1) * kBlockRows);
        if (isInSight(block)) {
            // The next block's first record is read anyway, so it stands in for this one's last.
            const double pixels = std::min(frame.x(at[std::min(to, last - 1)]) - frame.x(at[from]), frame.area.width());
            const double wanted = std::max({2.0, share, pixels * static_cast<double>(budget) / frame.area.width()});
            const auto count = std::min(to - from, static_cast<std::size_t>(wanted));
            if (count == to - from) {
                runs.push_back({from, to, 1});
                continue;
            }
            // One short run for each pixel reads far fewer cache lines than an even stride.
            const std::size_t pieces = std::min(count, static_cast<std::size_t>(pixels) + 1);
            const float weight = static_cast<float>(to - from) / static_cast<float>(count);
            for (std::size_t piece = 0; piece < pieces; ++piece) {
                const std::size_t start = from + piece * (to - from) / pieces;
                runs.push_back({start, start + count / pieces, weight});
            }
        }
        const EventBlock& events = run.input().blocks()[block];
        for (const std::size_t row : {events.minLagRow, events.maxLagRow}) {
            if (inSightOnly && row >= from && row < to)
                runs.push_back({row, row + 1, 1});
        }
    }
    return runs;
}

} // namespace wmlab
