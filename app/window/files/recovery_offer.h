#pragma once

namespace wmlab {

class MainWindow;
class Recovery;

/// If a killed process has left unsaved work, asks whether to open it. `recovery` must outlive the window.
void offerRecovery(Recovery& recovery, MainWindow& window);

} // namespace wmlab
