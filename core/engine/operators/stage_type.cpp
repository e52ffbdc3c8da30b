#include "core/engine/operators/stage_type.h"

#include "core/model/names.h"

namespace wmlab {

const StageType& typeOf(StageKind kind) {
    switch (kind) {
    case StageKind::Tumbling: return tumblingType();
    case StageKind::Sliding: return slidingType();
    case StageKind::Session: return sessionType();
    case StageKind::Timer: return timerType();
    case StageKind::Cumulate: return cumulateType();
    case StageKind::IntervalJoin: return intervalJoinType();
    case StageKind::WindowJoin: return windowJoinType();
    case StageKind::TemporalJoin: return temporalJoinType();
    }
    std::abort();
}

std::span<const StageField> allStageFields() {
    static const std::vector<StageField> all = [] {
        std::vector<StageField> fields;
        for (std::size_t kind = 0; kind < kNames<StageKind>.size(); ++kind) {
            for (const StageField& field : typeOf(static_cast<StageKind>(kind)).fields()) {
                if (std::ranges::find(fields, field.value, &StageField::value) == fields.end())
                    fields.push_back(field);
            }
        }
        std::ranges::stable_partition(fields,
                                      [](const StageField& each) { return each.role != StageField::Role::Extra; });
        return fields;
    }();
    return all;
}

bool hasField(StageKind kind, Millis Stage::*value) {
    const std::span<const StageField> fields = typeOf(kind).fields();
    return std::ranges::find(fields, value, &StageField::value) != fields.end();
}

std::vector<StageField> mainFieldsOf(StageKind kind) {
    std::vector<StageField> fields;
    std::ranges::copy_if(typeOf(kind).fields(), std::back_inserter(fields),
                         [](const StageField& field) { return field.role != StageField::Role::Extra; });
    return fields;
}

std::vector<Millis> mainDurationsOf(const Stage& stage) {
    std::vector<Millis> durations;
    for (const StageField& field : mainFieldsOf(stage.kind))
        durations.push_back(stage.*field.value);
    return durations;
}

Topology topologyOf(const Settings& settings) {
    const Stage& first = settings.stages.front();
    // The DataStream API joins windows by a union.
    if (settings.api == Api::DataStream && first.kind == StageKind::WindowJoin)
        return Topology::OneValve;
    if (isJoin(first))
        return Topology::TwoInputs;
    if (settings.api == Api::Sql)
        return settings.streams.size() > 1 ? Topology::UnionAll : Topology::OneValve;
    return settings.combine == Combine::Connect ? Topology::TwoInputs : Topology::OneValve;
}

Millis latenessOf(const Settings& settings, const Stage& stage) {
    const bool applies = settings.time != TimeCharacteristic::Processing && hasField(stage.kind, &Stage::lateness);
    return applies ? stage.lateness : 0;
}

} // namespace wmlab
