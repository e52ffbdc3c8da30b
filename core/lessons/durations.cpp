#include "core/lessons/durations.h"

#include <QMap>

namespace wmlab {
namespace {

Millis Operator::*operatorField(const QString& name) {
    static const QMap<QString, Millis Operator::*> fields{{"size", &Operator::size},
                                                          {"slide", &Operator::slide},
                                                          {"gap", &Operator::gap},
                                                          {"after", &Operator::after},
                                                          {"lateness", &Operator::lateness}};
    return fields.value(name, nullptr);
}

} // namespace

const QStringList& durationNames() {
    static const QStringList names{"delay", "idleness", "interval", "size", "slide", "gap", "after", "lateness"};
    return names;
}

Millis durationOf(const Settings& settings, const QString& name) {
    if (const auto field = operatorField(name))
        return settings.op.*field;
    if (name == "interval")
        return settings.interval;
    const Strategy& strategy = settings.streams.front().strategy;
    return name == "delay" ? strategy.delay : strategy.idleness.value_or(0);
}

Settings withDuration(Settings settings, const QString& name, Millis value) {
    if (const auto field = operatorField(name))
        settings.op.*field = value;
    if (name == "interval")
        settings.interval = value;
    for (Stream& stream : settings.streams) {
        if (name == "delay")
            stream.strategy.delay = value;
        else if (name == "idleness")
            stream.strategy.idleness = value == 0 ? std::nullopt : std::optional(value);
    }
    return settings;
}

} // namespace wmlab
