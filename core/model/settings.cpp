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

Millis Strategy::distance(Api api) const {
    const bool withoutLastMillisecond =
        api == Api::Sql || kind == StrategyKind::LegacyBounded || kind == StrategyKind::LegacyPunctuated;
    return (usesDelay() ? delay : 0) + (withoutLastMillisecond ? 0 : 1);
}

bool Settings::needStages() const {
    const Stage& first = stages.front();
    return api == Api::Sql || !sql.text.empty() || stages.size() > 1 || first.kind > StageKind::Timer || !first.keyed ||
           !first.trigger.isDefault() || scheduleReading() || checkpoint;
}

bool Settings::scheduleReading() const {
    return alignment || !restarts.empty() ||
           std::ranges::any_of(streams, [](const Stream& stream) { return stream.rate || stream.batch; });
}

bool Settings::restoreCheckpoints() const {
    return std::ranges::any_of(restarts, [](const Restart& restart) { return restart.checkpoint.has_value(); });
}

Millis Settings::attemptStartAt(Millis moment) const {
    Millis last = start;
    for (const Restart& restart : restarts)
        last = restart.upAt() <= moment ? restart.upAt() : last;
    return last;
}

Settings Settings::forNewInput() {
    Settings settings;
    settings.streams.front().strategy.delay = 5 * kSecond;
    return settings;
}

} // namespace wmlab
