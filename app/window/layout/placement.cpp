#include "app/window/layout/placement.h"

#include "app/window/layout/docks.h"
#include "app/window/main_window.h"

#include <QDockWidget>
#include <QScreen>
#include <QSettings>

namespace wmlab {
namespace {

constexpr QSize kPreferredSize(1600, 950);
/// On a narrower screen, the settings and the results together would leave the view under half of it.
constexpr int kWidthForThreeColumns = 1100;

bool showsLesson(const Docks& docks) {
    return docks.isOpen(Dock::Lesson) || docks.isOpen(Dock::LessonEditor);
}

} // namespace

void rememberPlacement(const MainWindow& window) {
    if (window.isFullScreen())
        return;
    QSettings settings;
    settings.setValue("window/geometry", window.saveGeometry());
    if (!showsLesson(window.docks()))
        settings.setValue("window/docks", window.docks().sizes());
}

void restorePlacement(MainWindow& window) {
    const QSettings settings;
    if (!window.restoreGeometry(settings.value("window/geometry").toByteArray())) {
        // Only the window manager knows how large its frame is, so on a small screen it does the fitting.
        const QSize room = window.screen()->availableSize() * 0.9;
        window.resize(kPreferredSize.boundedTo(room));
        if (window.size() != kPreferredSize)
            window.setWindowState(Qt::WindowMaximized);
    }
    Docks& docks = window.docks();
    if (settings.contains("window/docks")) {
        if (!showsLesson(docks))
            docks.restore(settings.value("window/docks").toMap());
    } else if (window.screen()->availableSize().width() < kWidthForThreeColumns) {
        docks.setOpenByUser(Dock::Settings, false);
        window.resizeDocks({&docks.widget(Dock::Console)}, {docks.widget(Dock::Sliders).sizeHint().height() + 8},
                           Qt::Vertical);
    }
}

} // namespace wmlab
