#pragma once

#include "app/panels/settings/settings_form.h"

namespace wmlab {

// The settings of the operator in focus, as rows of a form. Its durations follow from its kind's table of fields.

/// The heading and the kind.
void addStageKind(SettingsForm& form, Document& document);
void addStageSliders(SettingsForm& form, Document& document);
/// The rows under More: the trigger, the keying, the offset and the number of operators.
void addStageDetails(SettingsForm& form, Document& document);

/// With one more operator at the end, whose windows are longer than those of the one before.
Settings withStageAdded(Settings settings);

} // namespace wmlab
