#pragma once

#include "core/engine/run.h"

#include <QStringList>

namespace wmlab {

/// The figures that have a value at that time and are about the item or, if there is none, about the whole run.
QStringList figuresAbout(Item item, const Run& run, Millis at);

/// The event or window that a figure is about, as the plot names it. Empty if there is none such.
QString figureSubject(const QString& figure, const Run& run, Millis at);
/// What a figure is, in words: `Events in [0 s, 10 s)`.
QString figureTitle(const QString& figure, const QString& subject);

} // namespace wmlab
