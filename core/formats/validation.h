#pragma once

#include "core/model/scenario.h"
#include "core/text/json_path.h"

namespace wmlab {

/// Checks the rules and limits of the scenario format, so that the engine need not.
/// Throws InputError whose place is a path such as `operator.size`, as a file of that version spells it.
void validate(const Settings& settings, int version = 1);

/// Also checks that the input fits the settings. It does not read every record unless something is wrong.
void validate(const Scenario& scenario);

/// Throws InputError at `path` if the time is past the limit.
void validateTime(const JsonPath& path, Millis time);

} // namespace wmlab
