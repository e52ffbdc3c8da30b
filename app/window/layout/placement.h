#pragma once

#include <QVariantMap>

namespace wmlab {

class MainWindow;

/// By name, the width or height of each dock that the user arranges and that is on show.
QVariantMap dockSizes(const MainWindow& window);
void setDockSizes(MainWindow& window, const QVariantMap& sizes);

/// Keeps the window's place, size and docks for the next launch. What presenting or a lesson arranged is left out.
void rememberPlacement(const MainWindow& window);
/// Before the window is shown. With nothing remembered, it is as large as it needs and the screen allows.
void restorePlacement(MainWindow& window);

} // namespace wmlab
