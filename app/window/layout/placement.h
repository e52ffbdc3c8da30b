#pragma once

namespace wmlab {

class MainWindow;

/// Stores the window's position, size and docks for the next launch. A layout for presenting or a lesson is not stored.
void rememberPlacement(const MainWindow& window);
/// Call it before the window is shown. If nothing is stored, the window gets its preferred size, or the whole screen.
void restorePlacement(MainWindow& window);

} // namespace wmlab
