#include "core/lessons/durations.h"

#include "core/engine/operators/stage_type.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

const StageField* operatorField(const QString& name) {
    const std::span<const StageField> fields = allStageFields();
    const auto field = std::ranges::find(fields, name, [](const StageField& each) { return QString(each.name); });
    return field == fields.end() ? nullptr : &*field;
}

} // namespace

const QStringList& durationNames() {
    static const QStringList names = [] {
        QStringList all{"delay", "idleness", "interval", "drift", "every"};
        for (const StageField& field : allStageFields())
            all << field.name;
        return all;
    }();
    return names;
}

QString durationTitle(const QString& name) {
    if (const StageField* field = operatorField(name))
        return Tr::tr(field->label);
    if (name == "delay")
        return Tr::tr("Watermark delay");
    if (name == "idleness")
        return Tr::tr("Idleness timeout");
    if (name == "interval")
        return Tr::tr("Watermark interval");
    return name == "drift" ? Tr::tr("Alignment: max drift") : Tr::tr("Trigger interval");
}

Millis durationOf(const Settings& settings, const QString& name, std::size_t stage) {
    const Stage& chosen = settings.stages[std::min(stage, settings.stages.size() - 1)];
    if (const StageField* field = operatorField(name))
        return chosen.*field->value;
    const Strategy& strategy = settings.streams.front().strategy;
    if (name == "delay")
        return strategy.delay;
    if (name == "idleness")
        return strategy.idleness.value_or(0);
    if (name == "interval")
        return settings.interval;
    return name == "drift" ? settings.alignment.value_or(Alignment()).drift : chosen.trigger.every;
}

Settings withDuration(Settings settings, const QString& name, Millis value, std::size_t stage) {
    Stage& chosen = settings.stages[std::min(stage, settings.stages.size() - 1)];
    if (const StageField* field = operatorField(name))
        chosen.*field->value = value;
    else if (name == "every")
        chosen.trigger.every = value;
    else if (name == "interval")
        settings.interval = value;
    else if (name == "drift" && value == 0)
        settings.alignment.reset();
    else if (name == "drift")
        settings.alignment = Alignment{value, settings.alignment.value_or(Alignment()).every};
    for (Stream& stream : settings.streams) {
        if (name == "delay")
            stream.strategy.delay = value;
        else if (name == "idleness")
            stream.strategy.idleness = value == 0 ? std::nullopt : std::optional(value);
    }
    return settings;
}

} // namespace wmlab
