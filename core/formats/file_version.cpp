#include "core/formats/file_version.h"

namespace wmlab {

bool needsVersion2(const Settings& settings) {
    if (settings.stages.size() != 1)
        return true;
    const Stage& stage = settings.stages.front();
    const bool fitsOperator = stage.kind <= StageKind::Timer && stage.keyed && stage.trigger.isDefault();
    const bool usesSql = settings.api == Api::Sql || !settings.sql.text.empty();
    return !fitsOperator || usesSql || settings.needsSchedule() || settings.checkpoint.has_value();
}

bool needsVersion2(const Scenario& scenario) {
    return needsVersion2(scenario.settings) || scenario.needsSchedule();
}

} // namespace wmlab
