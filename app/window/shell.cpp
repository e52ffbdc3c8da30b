#include "app/window/shell.h"

#include "app/window/placement.h"
#include "app/window/view_area.h"

#include <QAction>
#include <QLineEdit>

namespace wmlab {

Shell::Shell(Workspace& workspace) : m_workspace(workspace) {
    rebuild();
}

void Shell::rebuild() {
    const bool wasPresenting = m_window && m_window->presentAction().isChecked();
    if (wasPresenting)
        m_window->presentAction().setChecked(false);
    else if (m_window)
        rememberPlacement(*m_window);
    const std::unique_ptr<MainWindow> old = std::exchange(m_window, std::make_unique<MainWindow>(m_workspace));
    restorePlacement(*m_window);
    if (old) {
        m_window->views().showView(old->views().currentId());
        m_window->views().setBesideTimeline(old->views().isBesideTimeline());
        m_window->findChild<QLineEdit*>("console")->setText(old->findChild<QLineEdit*>("console")->text());
    }
    connect(m_window.get(), &MainWindow::languageChanged, this, &Shell::rebuild, Qt::QueuedConnection);
    m_window->show();
    m_window->presentAction().setChecked(wasPresenting);
    connect(m_window.get(), &MainWindow::placementEnding, this, [this] { rememberPlacement(*m_window); });
}

} // namespace wmlab
