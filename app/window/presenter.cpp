#include "app/window/presenter.h"

#include "app/panels/settings_panel.h"
#include "app/widgets/theme.h"
#include "app/window/appearance.h"
#include "app/window/main_window.h"

#include <QDockWidget>
#include <QMenu>
#include <QMenuBar>
#include <QToolButton>

namespace wmlab {
namespace {

/// Room for five sliders, so that a lesson's next step seldom needs scrolling.
constexpr QSize kSlidersSize(320, 146);

} // namespace

Presenter::Presenter(MainWindow& window, Document& document, QToolButton& menuButton)
    : QObject(&window), m_window(window), m_document(document), m_menuButton(menuButton),
      m_action(new QAction(icon("present"), tr("P&resent"), this)), m_sliders(new QDockWidget) {
    m_action->setObjectName("present");
    m_action->setCheckable(true);
    m_action->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    m_action->setToolTip(tr("Present (F5)"));
    connect(m_action, &QAction::toggled, this, [this](bool presenting) {
        m_presenting = presenting;
        emit toggled(presenting);
        if (presenting)
            enter();
        else
            leave();
    });

    // The teacher stands near these, so they can spare the class some room.
    QFont modest;
    modest.setPixelSize(14);
    m_sliders->setObjectName("slidersDock");
    m_sliders->setFont(modest);
    m_sliders->setFixedWidth(kSlidersSize.width());
    m_sliders->setTitleBarWidget(new QWidget);
    m_sliders->setWidget(new SettingsPanel(document, true));
    window.addDockWidget(Qt::BottomDockWidgetArea, m_sliders);
    m_sliders->hide();
    menuButton.setMenu(new QMenu(&menuButton));
    menuButton.setPopupMode(QToolButton::InstantPopup);
}

Presenter::~Presenter() {
    if (m_presenting)
        setLargeType(false);
}

void Presenter::enter() {
    // Shortcuts work only while their menu hangs on something that can be seen.
    m_menuButton.menu()->addActions(m_window.menuBar()->actions());
    m_window.addActions(m_window.menuBar()->actions());
    m_hidden = {m_window.menuBar(), m_window.findChild<QWidget*>("settingsDock"),
                m_window.findChild<QWidget*>("resultsDock"), m_window.findChild<QWidget*>("tools")};
    m_hidden.removeIf([](const QWidget* widget) { return widget->isHidden(); });
    for (QWidget* widget : m_hidden)
        widget->hide();
    m_sliders->show();
    m_document.setShowsFuture(false);
    setLargeType(true);
    m_stateBefore = m_window.windowState();
    m_window.showFullScreen();
    // The script editor stands above the console, which it would squeeze.
    m_window.setCorner(Qt::BottomLeftCorner, Qt::BottomDockWidgetArea);
    m_window.resizeDocks({m_sliders}, {std::max(kSlidersSize.height(), m_sliders->widget()->sizeHint().height())},
                         Qt::Vertical);
}

void Presenter::leave() {
    setLargeType(false);
    m_sliders->hide();
    m_window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    for (QAction* menu : m_window.menuBar()->actions())
        m_window.removeAction(menu);
    for (QWidget* widget : m_hidden)
        widget->show();
    m_document.setShowsFuture(true);
    m_window.setWindowState(m_stateBefore);
}

} // namespace wmlab
