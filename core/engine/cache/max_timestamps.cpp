#include "core/engine/cache/max_timestamps.h"

namespace wmlab {

std::optional<MaxTimestamps> MaxTimestamps::of(const Settings& settings) {
    for (const Stream& stream : settings.streams) {
        const bool isPeriodicOrNone = stream.strategy.isPeriodic() || stream.strategy.kind == StrategyKind::None;
        if (!isPeriodicOrNone || settings.hasSqlAssigner(stream))
            return std::nullopt;
    }
    return MaxTimestamps{settings.start, settings.interval, settings.time == TimeCharacteristic::Ingestion,
                         settings.firstPartitionNumbers()};
}

std::vector<std::size_t> MaxTimestamps::cuts(const EventLog& log) {
    std::vector<std::size_t> ends;
    for (std::size_t row = 0; row < log.size(); row += kChunkRows)
        ends.push_back(std::min(log.size(), row + kChunkRows));
    return ends;
}

std::optional<std::vector<MaxTimestamps::Item>> MaxTimestamps::condense(const Reading& reading, std::size_t first,
                                                                        std::size_t last, std::size_t most) const {
    std::vector<Item> items;
    const EventLog& log = reading.log();
    const auto arrivals = log.at().span(first, last);
    const auto timestamps = (ingestionTime ? log.at() : log.ts()).span(first, last);
    const auto routes = log.route().span(first, last);
    // For each partition, one more than the index of its newest item; 0 for none.
    std::vector<std::size_t> newest(firstPartitionNumbers.back());
    std::size_t itemsBeforeEmit = 0;
    Millis nextEmit = interval > 0 ? kMinWatermark : kMaxWatermark;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        if (arrivals[i] >= nextEmit) {
            nextEmit = firstTickAfter(arrivals[i], start, interval);
            itemsBeforeEmit = items.size();
        }
        Route route = routes[i];
        route.partition = static_cast<std::uint16_t>(reading.partitionOf(first + i, route));
        std::size_t& place = newest[firstPartitionNumbers[route.stream] + route.partition];
        const bool isEvent = route.kind == RecordKind::Event;
        if (isEvent && place > itemsBeforeEmit) {
            items[place - 1].timestamp = std::max(items[place - 1].timestamp, timestamps[i]);
            continue;
        }
        if (items.size() == most)
            return std::nullopt;
        items.push_back({arrivals[i], timestamps[i], static_cast<std::uint32_t>(first + i), route});
        if (isEvent)
            place = items.size();
    }
    return items;
}

} // namespace wmlab
