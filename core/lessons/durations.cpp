#include "core/lessons/durations.h"

#include "core/engine/stages/stage_type.h"

#include <QMap>

namespace wmlab {
namespace {

Millis Stage::*operatorField(const QString& name) {
    const std::span<const StageField> fields = allStageFields();
    const auto field = std::ranges::find(fields, name, [](const StageField& each) { return QString(each.name); });
    return field == fields.end() ? nullptr : field->value;
}

} // namespace

const QStringList& durationNames() {
    static const QStringList names = [] {
        QStringList all{"delay", "idleness", "interval"};
        for (const StageField& field : allStageFields()) {
            if (field.range != StageField::Range::Signed)
                all << field.name;
        }
        return all;
    }();
    return names;
}

Millis durationOf(const Settings& settings, const QString& name) {
    if (const auto field = operatorField(name))
        return settings.stages.front().*field;
    if (name == "interval")
        return settings.interval;
    const Strategy& strategy = settings.streams.front().strategy;
    return name == "delay" ? strategy.delay : strategy.idleness.value_or(0);
}

Settings withDuration(Settings settings, const QString& name, Millis value) {
    if (const auto field = operatorField(name))
        settings.stages.front().*field = value;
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
