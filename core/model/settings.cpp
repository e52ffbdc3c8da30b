#include "core/model/settings.h"

#include <algorithm>

namespace wmlab {

bool Strategy::isPeriodic() const {
    return kind == StrategyKind::Bounded || kind == StrategyKind::Monotonous || kind == StrategyKind::LegacyBounded ||
           kind == StrategyKind::LegacyAscending;
}

bool Strategy::usesDelay() const {
    return kind != StrategyKind::Monotonous && kind != StrategyKind::LegacyAscending && kind != StrategyKind::None;
}

Millis Strategy::effectiveDelay(Api api) const {
    const bool withoutLastMillisecond =
        api == Api::Sql || kind == StrategyKind::LegacyBounded || kind == StrategyKind::LegacyPunctuated;
    return (usesDelay() ? delay : 0) + (withoutLastMillisecond ? 0 : 1);
}

std::vector<std::uint32_t> Settings::firstPartitionNumbers() const {
    std::vector<std::uint32_t> numbers{0};
    for (const Stream& stream : streams)
        numbers.push_back(numbers.back() + static_cast<std::uint32_t>(stream.partitions));
    return numbers;
}

bool Settings::needsSchedule() const {
    return alignment || !restarts.empty() ||
           std::ranges::any_of(streams, [](const Stream& stream) { return stream.rate || stream.batch; });
}

bool Settings::restoresCheckpoints() const {
    return std::ranges::any_of(restarts, [](const Restart& restart) { return restart.checkpoint.has_value(); });
}

Millis Settings::attemptStartAt(Millis moment) const {
    Millis last = start;
    for (const Restart& restart : restarts) {
        if (restart.upAt() <= moment)
            last = restart.upAt();
    }
    return last;
}

Settings Settings::forNewInput() {
    Settings settings;
    settings.streams.front().strategy.delay = 5 * kSecond;
    return settings;
}

} // namespace wmlab
