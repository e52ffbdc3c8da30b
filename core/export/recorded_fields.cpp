#include "core/export/recorded_fields.h"

#include "core/import/columns/plan.h"
#include "core/import/recording.h"

namespace wmlab {
namespace {

const Recording::Text* textOfStream(const Scenario& scenario, int stream) {
    if (!scenario.origin.recording)
        return nullptr;
    for (const auto& text : scenario.origin.recording->texts()) {
        stream -= text->streams;
        if (stream < 0)
            return text.get();
    }
    return nullptr;
}

/// Empty for what lies outside a dump's payload, or has no name.
QStringList pathOfRole(const Plan& plan, Role role) {
    const std::optional<Field>& field = plan.field(role);
    if (!field)
        return {};
    QStringList path;
    if (!plan.format.isJson() && !plan.payload)
        path << plan.format.names.value(static_cast<qsizetype>(field->place.cell));
    std::ranges::transform(field->place.path, std::back_inserter(path), QString::fromStdString);
    if (plan.payload && plan.format.isJson())
        path.removeFirst();
    return path.contains(QString()) ? QStringList() : path;
}

} // namespace

RecordedFields recordedFields(const Scenario& scenario, std::size_t stream) {
    RecordedFields fields;
    const Recording::Text* text = textOfStream(scenario, static_cast<int>(stream));
    if (text == nullptr)
        return fields;
    const Plan& plan = *text->plan;
    const bool hasRecordTime = plan.recordTime && plan.isFrom(Role::Ts, plan.recordTime);
    if (!hasRecordTime && pathOfRole(plan, Role::Ts).isEmpty())
        return fields;
    fields = {pathOfRole(plan, Role::Ts), pathOfRole(plan, Role::Key), pathOfRole(plan, Role::Value), hasRecordTime};
    fields.hasRecordKey = plan.payload && plan.field(Role::Key) && fields.key.isEmpty();
    const Survey::Values& times = plan.valuesOf(Role::Ts);
    if (const auto first = std::ranges::find_if_not(times, meansMissing); first != times.end()) {
        fields.sample = QString::fromStdString(*first);
        fields.unit = TimeParser(plan.tsRules).parse(*first).unit();
    }
    fields.timeFormat = plan.tsRules.pattern;
    fields.isJson = plan.format.isJson() || plan.payload;
    if (!fields.isJson) {
        fields.columns = plan.format.names;
        fields.delimiter = QString::fromStdString(plan.format.delimiter);
    }
    return fields;
}

} // namespace wmlab
