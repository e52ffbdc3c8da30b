#include "core/model/settings.h"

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
           !first.trigger.isDefault();
}

Settings Settings::forNewInput() {
    Settings settings;
    settings.streams.front().strategy.delay = 5 * kSecond;
    return settings;
}

} // namespace wmlab
