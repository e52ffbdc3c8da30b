#pragma once

#include "core/model/settings.h"

#include <QStringList>

namespace wmlab {

/// The settings that are lengths of time, by their controls' names: `delay`, `idleness`, `size` and so on.
const QStringList& durationNames();
/// What its control is labelled.
QString durationTitle(const QString& name);

/// `name` is one of durationNames(). A strategy's is the first stream's, and idleness or drift that is off is 0.
Millis durationOf(const Settings& settings, const QString& name, std::size_t stage = 0);
/// A strategy's is set on every stream. The result is not validated.
Settings withDuration(Settings settings, const QString& name, Millis value, std::size_t stage = 0);

} // namespace wmlab
