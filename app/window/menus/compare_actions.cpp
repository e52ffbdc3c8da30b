#include "app/window/menus/compare_actions.h"

#include "app/document/baseline.h"
#include "app/render/theme.h"
#include "core/text/tr.h"

#include <QMenu>
#include <QToolBar>

namespace wmlab {

void addCompareActions(QMenu& menu, QToolBar& tools, Baseline& pin) {
    const auto add = [&](const QString& name, const QString& title, Qt::Key key, Baseline::Mode mode) {
        QAction* action = menu.addAction(title);
        action->setObjectName(name);
        action->setShortcut(Qt::CTRL | Qt::SHIFT | key);
        action->setCheckable(true);
        action->setChecked(pin.mode() == mode);
        QObject::connect(action, &QAction::triggered, &pin,
                         [&pin, mode](bool on) { pin.setMode(on ? mode : Baseline::Mode::Off); });
        QObject::connect(&pin, &Baseline::modeChanged, action,
                         [&pin, action, mode] { action->setChecked(pin.mode() == mode); });
        return action;
    };
    QAction* pinning = add("pin", Tr::tr("&Pin this run"), Qt::Key_P, Baseline::Mode::KeptRun);
    pinning->setIcon(icon("pin"));
    pinning->setIconVisibleInMenu(false);
    pinning->setToolTip(Tr::tr("Pin this run, then change anything to compare"));
    QAction* versions = add("versions", Tr::tr("&Flink 1.20 against 2.2"), Qt::Key_V, Baseline::Mode::OtherVersion);
    versions->setIconText("1.20 | 2.2");
    versions->setToolTip(Tr::tr("Compare Flink 1.20 with 2.2"));
    for (QAction* action : {pinning, versions}) {
        tools.addAction(action);
        tools.widgetForAction(action)->setObjectName(action->objectName() + "Button");
    }
    add("apis", Tr::tr("&SQL against DataStream"), Qt::Key_A, Baseline::Mode::OtherApi);
    tools.addSeparator();
}

} // namespace wmlab
