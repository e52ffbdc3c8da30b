#include "core/engine/cache/local_aggregation.h"

#include "core/engine/operators/stage_type.h"

namespace wmlab {

std::optional<LocalAggregation> LocalAggregation::of(const Scenario& scenario) {
    const Settings& settings = scenario.settings;
    const Stage& stage = settings.stages.front();
    const auto isBuiltIn = [](const Stream& stream) {
        return stream.strategy.isPeriodic() || stream.strategy.isPunctuated() ||
               stream.strategy.kind == StrategyKind::None;
    };
    // With an offset, it matters when each row reaches SQL's buffer.
    if (stage.kind == StageKind::Tumbling && (settings.api == Api::DataStream || stage.offset == 0) &&
        stage.trigger.isDefault() && settings.time == TimeCharacteristic::Event &&
        std::ranges::all_of(settings.streams, isBuiltIn) && scenario.input.eventCount() == scenario.input.size() &&
        settings.restarts.empty())
        return LocalAggregation{*gridOf(stage), stage.keyed};
    return std::nullopt;
}

std::vector<std::size_t> LocalAggregation::cuts(const EventLog& log) const {
    constexpr std::size_t kPieceRows = 4 * kChunkRows;
    std::vector<std::size_t> ends;
    for (std::size_t row = 0; row < log.size(); row = ends.back()) {
        const std::size_t goal = std::min(log.size(), row - row % kPieceRows + kPieceRows);
        const Millis greatest = log.blocks()[(goal - 1) / kBlockRows].maxTsSoFar;
        ends.push_back(log.firstReaching(grid.lastStartFor(greatest) + grid.size).value_or(log.size()));
    }
    return ends;
}

bool LocalAggregation::condense(const Reading& reading, std::size_t first, std::size_t last, std::size_t most,
                                std::vector<Item>& items) const {
    const EventLog& log = reading.log();
    // Clearing a table of that many keys would cost more than the piece.
    if (keyed && log.keys().size() > 16 * most)
        return false;
    // For each key, one more than the index of its newest item; 0 for none.
    std::vector<std::uint32_t> newest(keyed ? log.keys().size() : 1);
    const KeyId mask = keyed ? ~KeyId{0} : 0;
    std::size_t beforeWindow = 0;
    // The window of the greatest timestamp so far, and the least timestamp that may still be added up in it.
    Millis lastMillisecond = kMinWatermark;
    Millis onTimeFrom = kMaxWatermark;
    for (std::size_t row = first; row < last;) {
        const auto timestamps = log.ts().span(row, last);
        const auto values = log.value().span(row, last);
        const auto keys = log.key().span(row, last);
        for (std::size_t i = 0; i < timestamps.size(); ++i) {
            const Millis timestamp = timestamps[i];
            if (timestamp >= lastMillisecond) [[unlikely]] {
                const Millis start = grid.lastStartFor(timestamp);
                lastMillisecond = start + grid.size - 1;
                onTimeFrom = timestamp < lastMillisecond ? start : kMaxWatermark;
                beforeWindow = items.size();
            }
            std::uint32_t& place = newest[keys[i] & mask];
            if (timestamp >= onTimeFrom && place > beforeWindow) [[likely]] {
                ++items[place - 1].count;
                items[place - 1].sum += values[i];
                continue;
            }
            if (items.size() == most)
                return false;
            items.push_back({timestamp, values[i], static_cast<std::uint32_t>(row + i), keys[i] & mask, 1});
            if (timestamp >= onTimeFrom)
                place = static_cast<std::uint32_t>(items.size());
        }
        row += timestamps.size();
    }
    return true;
}

} // namespace wmlab
