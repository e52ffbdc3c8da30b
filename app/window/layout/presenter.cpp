#include "app/window/layout/presenter.h"

#include "app/render/theme.h"
#include "app/widgets/message_bar.h"
#include "app/window/appearance.h"
#include "app/window/layout/placement.h"
#include "app/window/main_window.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenu>
#include <QMenuBar>
#include <QToolButton>

namespace wmlab {
namespace {

/// What is presented is laid out for this screen and this type, and scaled to any other.
constexpr QSizeF kModelScreen(1280, 720);
constexpr double kModelType = 19;
/// Room for five sliders, so that a lesson's next step seldom needs scrolling.
constexpr QSize kSlidersSize(340, 134);
/// A field's margins do not shrink with its type.
constexpr int kLeastSlidersHeight = 116;
/// The teacher stands near the sliders, so they can spare the class some room.
constexpr double kSlidersType = 14;

} // namespace

Presenter::Presenter(MainWindow& window, Document& document, QToolButton& menuButton)
    : QObject(&window), m_window(window), m_document(document), m_menuButton(menuButton),
      m_action(new QAction(icon("present"), tr("P&resent"), this)),
      m_sliders(window.findChild<QDockWidget*>("slidersDock")) {
    m_action->setObjectName("present");
    m_action->setCheckable(true);
    m_action->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    m_action->setToolTip(tr("Present (F5)"));
    connect(m_action, &QAction::toggled, this, [this](bool presenting) {
        m_presenting = presenting;
        if (presenting)
            m_sizesBefore = dockSizes(m_window);
        emit toggled(presenting);
        if (presenting)
            enter();
        else
            leave();
    });

    window.installEventFilter(this);
    menuButton.setMenu(new QMenu(&menuButton));
    menuButton.setPopupMode(QToolButton::InstantPopup);
}

Presenter::~Presenter() {
    if (m_presenting)
        setTypeSize(kUsualTypeSize);
}

void Presenter::enter() {
    // Shortcuts work only while their menu hangs on something that can be seen.
    m_menuButton.menu()->addActions(m_window.menuBar()->actions());
    m_window.addActions(m_window.menuBar()->actions());
    m_hidden = {m_window.menuBar(), m_window.findChild<QWidget*>("settingsDock"),
                m_window.findChild<QWidget*>("tools")};
    m_hidden.removeIf([](const QWidget* widget) { return widget->isHidden(); });
    for (QWidget* widget : m_hidden)
        widget->hide();
    m_window.messages().dismissNotice();
    m_document.setShowsFuture(false);
    m_stateBefore = m_window.windowState();
    m_window.showFullScreen();
    // The script editor stands above the console, which it would squeeze.
    m_window.setCorner(Qt::BottomLeftCorner, Qt::BottomDockWidgetArea);
    fitToWindow();
}

void Presenter::fitToWindow() {
    if (!m_presenting)
        return;
    const double share = std::min(m_window.width() / kModelScreen.width(), m_window.height() / kModelScreen.height());
    const int type = std::max(kUsualTypeSize + 1, static_cast<int>(kModelType * share));
    if (type != QApplication::font().pixelSize())
        setTypeSize(type);
    const double scale = type / kModelType;
    QFont modest;
    modest.setPixelSize(qCeil(kSlidersType * scale));
    m_sliders->setFont(modest);
    m_sliders->setFixedWidth(qRound(kSlidersSize.width() * scale));
    m_window.resizeDocks({m_sliders}, {std::max(qRound(kSlidersSize.height() * scale), kLeastSlidersHeight)},
                         Qt::Vertical);
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
        if (!dock->isHidden() && m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea)
            m_window.resizeDocks({dock}, {dock->widget()->sizeHint().width()}, Qt::Horizontal);
    }
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event) {
    // A window manager grants the full screen some time after it is asked to.
    if (event->type() == QEvent::Resize && m_presenting)
        QMetaObject::invokeMethod(this, &Presenter::fitToWindow, Qt::QueuedConnection);
    return false;
}

void Presenter::leave() {
    setTypeSize(kUsualTypeSize);
    m_sliders->setFont({});
    m_sliders->setFixedWidth(m_sliders->widget()->sizeHint().width());
    m_window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    for (QAction* menu : m_window.menuBar()->actions())
        m_window.removeAction(menu);
    for (QWidget* widget : m_hidden)
        widget->show();
    m_document.setShowsFuture(true);
    m_window.setWindowState(m_stateBefore);
    // Queued, since the docks ask for the room of the large type until they have heard of the small.
    QMetaObject::invokeMethod(
        this, [this] { setDockSizes(m_window, m_sizesBefore); }, Qt::QueuedConnection);
}

} // namespace wmlab
