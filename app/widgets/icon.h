#pragma once

#include <QIcon>

namespace wmlab {

/// An icon from resources/icons, in the colour of the palette's text whenever it is drawn.
QIcon icon(const QString& name);

} // namespace wmlab
