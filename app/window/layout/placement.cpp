#include "app/window/layout/placement.h"

#include "app/window/main_window.h"

#include <QDockWidget>
#include <QScreen>
#include <QSettings>

namespace wmlab {
namespace {

constexpr QSize kRoomySize(1600, 950);
/// On a narrower screen, the settings and the results together would leave the view under half of it.
constexpr int kWidthForThreeColumns = 1100;

/// The docks whose sizes are remembered. The others come and go with a script, a lesson or presenting.
QList<QDockWidget*> arrangedDocks(const MainWindow& window) {
    return {window.findChild<QDockWidget*>("settingsDock"), window.findChild<QDockWidget*>("resultsDock"),
            window.findChild<QDockWidget*>("consoleDock")};
}

/// A lesson or its editor has then taken the place of the results.
bool isTeaching(const MainWindow& window) {
    return window.workspace().lessons.isOpen() || window.workspace().draft.isOpen();
}

bool liesBelow(const MainWindow& window, QDockWidget* dock) {
    return window.dockWidgetArea(dock) == Qt::BottomDockWidgetArea;
}

} // namespace

QVariantMap dockSizes(const MainWindow& window) {
    QVariantMap sizes;
    for (QDockWidget* dock : arrangedDocks(window)) {
        if (!dock->isHidden())
            sizes[dock->objectName()] = liesBelow(window, dock) ? dock->height() : dock->width();
    }
    return sizes;
}

void setDockSizes(MainWindow& window, const QVariantMap& sizes) {
    for (QDockWidget* dock : arrangedDocks(window)) {
        if (const int size = sizes.value(dock->objectName()).toInt(); size > 0)
            window.resizeDocks({dock}, {size}, liesBelow(window, dock) ? Qt::Vertical : Qt::Horizontal);
    }
}

void rememberPlacement(const MainWindow& window) {
    if (window.isFullScreen())
        return;
    QSettings settings;
    settings.setValue("window/geometry", window.saveGeometry());
    if (!isTeaching(window))
        settings.setValue("window/docks", dockSizes(window));
}

void restorePlacement(MainWindow& window) {
    const QSettings settings;
    if (!window.restoreGeometry(settings.value("window/geometry").toByteArray())) {
        // Only the window manager knows how large its frame is, so on a small screen it does the fitting.
        const QSize room = window.screen()->availableSize() * 0.9;
        window.resize(kRoomySize.boundedTo(room));
        if (window.size() != kRoomySize)
            window.setWindowState(Qt::WindowMaximized);
    }
    if (!settings.contains("window/docks") && window.screen()->availableSize().width() < kWidthForThreeColumns) {
        window.findChild<QWidget*>("settingsDock")->hide();
        setDockSizes(window, {{"consoleDock", window.findChild<QWidget*>("slidersDock")->sizeHint().height() + 8}});
    }
    if (!settings.contains("window/docks") || isTeaching(window))
        return;
    const QVariantMap sizes = settings.value("window/docks").toMap();
    for (QDockWidget* dock : arrangedDocks(window))
        dock->setVisible(sizes.contains(dock->objectName()));
    setDockSizes(window, sizes);
}

} // namespace wmlab
