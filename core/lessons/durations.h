#pragma once

#include "core/model/settings.h"

#include <QStringList>

namespace wmlab {

/// The settings that are lengths of time, by their controls' names: `delay`, `idleness`, `size` and so on.
const QStringList& durationNames();
/// The label of its control.
QString durationTitle(const QString& name);

/// `name` is one of durationNames(). Delay and idleness are read from the first stream. Idleness or drift that is off
/// is 0.
Millis durationOf(const Settings& settings, const QString& name, std::size_t stage = 0);
/// Delay and idleness are set on every stream. The result is not validated.
Settings withDuration(Settings settings, const QString& name, Millis value, std::size_t stage = 0);

} // namespace wmlab
