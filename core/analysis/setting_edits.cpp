#include "core/analysis/setting_edits.h"

#include "core/analysis/search.h"
#include "core/base/limits.h"
#include "core/formats/api_rules.h"

namespace wmlab {

bool hasScript(const Settings& settings) {
    return std::ranges::any_of(settings.streams,
                               [](const Stream& stream) { return stream.strategy.kind == StrategyKind::Script; });
}

std::optional<Millis> currentDelay(const Settings& settings) {
    std::optional<Millis> delay;
    for (const Stream& stream : settings.streams) {
        if (stream.strategy.usesDelay())
            delay = std::max(delay.value_or(0), stream.strategy.delay);
    }
    return delay;
}

Millis ampleDelay(const Run& run) {
    Millis lowest = kMaxWatermark;
    Millis highest = kMinWatermark;
    for (std::size_t index = 0; index < run.scenario().input.blocks().size(); ++index) {
        lowest = std::min(lowest, run.scenario().input.blocks()[index].minTs);
        highest = std::max(highest, run.scenario().input.blocks()[index].maxTs);
    }
    if (run.settings().time == TimeCharacteristic::Ingestion) {
        lowest = run.settings().start;
        highest = run.scenario().until();
    }
    return std::clamp<Millis>(saturatedDifference(highest, lowest), 0, limits::kDuration - 1) + 1;
}

Settings withDelay(Settings settings, Millis delay) {
    for (Stream& stream : settings.streams) {
        if (stream.strategy.usesDelay())
            stream.strategy.delay = delay;
    }
    return settings;
}

Settings withBoundedStrategies(Settings settings) {
    for (Stream& stream : settings.streams) {
        if (stream.strategy.isPeriodic() && !stream.strategy.usesDelay()) {
            stream.strategy.kind = StrategyKind::Bounded;
            stream.strategy.delay = 0;
        }
    }
    return settings;
}

Settings withIdleness(Settings settings, int stream, std::optional<Millis> timeout) {
    settings.streams[stream].strategy.idleness = timeout;
    return withIdlenessShared(settings, static_cast<std::size_t>(stream));
}

Settings withMoreDelay(const Settings& settings, Millis more) {
    return withDelay(settings, roundedUp(currentDelay(settings).value_or(0) + std::min(more, limits::kDuration)));
}

Settings withMoreLateness(Settings settings, std::size_t stage, Millis more) {
    settings.stages[stage].lateness = roundedUp(settings.stages[stage].lateness + std::min(more, limits::kDuration));
    return settings;
}

Millis roundedUp(Millis duration) {
    const Millis down = roundedDown(duration);
    if (down >= duration || down == limits::kDuration / kDay * kDay)
        return std::min(down, std::max<Millis>(duration, 0));
    return bisect(down, 2 * down, [down](Millis each) { return roundedDown(each) > down; });
}

Millis roundedDown(Millis duration) {
    duration = std::clamp<Millis>(duration, 1, limits::kDuration);
    for (const Millis unit : {kDay, kHour, kMinute, kSecond, Millis{100}, Millis{10}}) {
        const Millis count = duration / unit;
        for (const Millis roundCount : {45, 30, 20, 15, 10}) {
            if (count >= roundCount && (unit == kMinute || unit == kSecond))
                return roundCount * unit;
        }
        if (count > 0)
            return count * unit;
    }
    return duration;
}

} // namespace wmlab
