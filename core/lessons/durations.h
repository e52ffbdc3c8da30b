#pragma once

#include "core/model/settings.h"

#include <QStringList>

namespace wmlab {

/// The settings that have a slider, by their names in a scenario: `delay`, `idleness`, `size` and so on.
const QStringList& durationNames();

/// `name` is one of durationNames(). A strategy's is the first stream's, a stage's the first stage's, and idleness that
/// is off is 0.
Millis durationOf(const Settings& settings, const QString& name);
/// A strategy's is set on every stream. The result is not validated.
Settings withDuration(Settings settings, const QString& name, Millis value);

} // namespace wmlab
