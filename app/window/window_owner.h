#pragma once

#include "app/window/main_window.h"

namespace wmlab {

/// Owns the main window, and rebuilds it around the same workspace when the language changes.
/// It also remembers where the window was.
class WindowOwner : public QObject {
public:
    explicit WindowOwner(Workspace& workspace);

    MainWindow& window() const { return *m_window; }

private:
    void rebuild();

    Workspace& m_workspace;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace wmlab
