#pragma once

#include "core/formats/json_fields.h"

namespace wmlab {

QJsonObject stageToJson(const Stage& stage);
/// Adds the paths of fields that it does not know to `unknown`. Throws InputError.
Stage stageFromJson(JsonFields fields, QStringList& unknown);
/// `operator` or `stages[1]`: where the stage is in the scenario's file.
JsonPath stagePath(const Settings& settings, std::size_t index, int version = 1);

} // namespace wmlab
