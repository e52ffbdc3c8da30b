#include "app/window/window_owner.h"

#include "app/panels/console/console.h"
#include "app/panels/plot/view_area.h"
#include "app/window/layout/placement.h"

#include <QAction>
#include <QLineEdit>

namespace wmlab {

WindowOwner::WindowOwner(Workspace& workspace) : m_workspace(workspace) {
    rebuild();
}

void WindowOwner::rebuild() {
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
        m_window->console().input().setText(old->console().input().text());
    }
    connect(m_window.get(), &MainWindow::languageChanged, this, &WindowOwner::rebuild, Qt::QueuedConnection);
    m_window->show();
    m_window->presentAction().setChecked(wasPresenting);
    connect(m_window.get(), &MainWindow::aboutToLeaveLayout, this, [this] { rememberPlacement(*m_window); });
}

} // namespace wmlab
