#pragma once

#include "core/engine/run.h"

#include <QStringList>

namespace wmlab {

/// The placeholders that have a value at that time: those about the item or, with no item, those about the whole run.
QStringList placeholdersAbout(Item item, const Run& run, Millis at);

/// The event or window that a placeholder is about, as the plot names it. Empty if there is none.
QString valueSubject(const QString& placeholder, const Run& run, Millis at);
/// A description for users: `Events in [0 s, 10 s)`.
QString valueTitle(const QString& placeholder, const QString& subject);

} // namespace wmlab
