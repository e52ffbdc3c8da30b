#include "core/engine/cache/max_timestamps.h"

namespace wmlab {

std::optional<MaxTimestamps> MaxTimestamps::of(const Settings& settings) {
    MaxTimestamps rule{settings.start, settings.interval, settings.time == TimeCharacteristic::Ingestion, {0}};
    for (const Stream& stream : settings.streams) {
        if ((!stream.strategy.isPeriodic() && stream.strategy.kind != StrategyKind::None) ||
            settings.hasSqlAssigner(stream))
            return std::nullopt;
        rule.partitionsBefore.push_back(rule.partitionsBefore.back() + static_cast<std::size_t>(stream.partitions));
    }
    return rule;
}

std::vector<std::size_t> MaxTimestamps::cuts(const EventLog& log) {
    std::vector<std::size_t> ends;
    for (std::size_t row = 0; row < log.size(); row += kChunkRows)
        ends.push_back(std::min(log.size(), row + kChunkRows));
    return ends;
}

bool MaxTimestamps::condense(const Reading& reading, std::size_t first, std::size_t last, std::size_t most,
                             std::vector<Item>& items) const {
    const EventLog& log = reading.log();
    const auto arrivals = log.at().span(first, last);
    const auto timestamps = (ingestionTime ? log.at() : log.ts()).span(first, last);
    const auto routes = log.route().span(first, last);
    // For each partition, one more than the index of its newest item; 0 for none.
    std::vector<std::uint32_t> newest(partitionsBefore.back());
    std::size_t beforeTick = 0;
    Millis nextTick = interval > 0 ? kMinWatermark : kMaxWatermark;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        if (arrivals[i] >= nextTick) [[unlikely]] {
            nextTick = firstTickAfter(arrivals[i], start, interval);
            beforeTick = items.size();
        }
        Route route = routes[i];
        route.partition = static_cast<std::uint16_t>(reading.partitionOf(first + i, route));
        std::uint32_t& place = newest[partitionsBefore[route.stream] + route.partition];
        const bool isEvent = route.kind == RecordKind::Event;
        if (isEvent && place > beforeTick) [[likely]] {
            items[place - 1].timestamp = std::max(items[place - 1].timestamp, timestamps[i]);
            continue;
        }
        if (items.size() == most)
            return false;
        items.push_back({arrivals[i], timestamps[i], static_cast<std::uint32_t>(first + i), route});
        if (isEvent)
            place = static_cast<std::uint32_t>(items.size());
    }
    return true;
}

} // namespace wmlab
