#include "app/window/main_window.h"

#include "app/document/background/failure_alarm.h"
#include "app/lessons/lesson_panel.h"
#include "app/panels/console/console.h"
#include "app/panels/plot/playback_bar.h"
#include "app/panels/plot/view_area.h"
#include "app/panels/results/results_panel.h"
#include "app/panels/settings/job_strip.h"
#include "app/panels/settings/script_panel.h"
#include "app/panels/settings/settings_panel.h"
#include "app/widgets/message_bar.h"
#include "app/window/files/export_action.h"
#include "app/window/files/file_actions.h"
#include "app/window/layout/presenter.h"
#include "app/window/lessons/student_actions.h"
#include "app/window/lessons/teacher_actions.h"
#include "app/window/menus/compare_actions.h"
#include "app/window/menus/edit_actions.h"
#include "app/window/menus/help_actions.h"
#include "app/window/menus/live_actions.h"
#include "app/window/menus/view_actions.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QToolButton>

namespace wmlab {

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_document(workspace.document), m_messages(new MessageBar),
      m_views(new ViewArea(workspace, *m_messages)), m_console(new Console(m_document, workspace.live)),
      m_transport(new PlaybackBar(workspace)), m_files(new FileActions(*this)) {
    setCentralWidget(m_views);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setContextMenuPolicy(Qt::NoContextMenu);
    addDock("settingsDock", tr("Settings"), new SettingsPanel(m_document, false), Qt::LeftDockWidgetArea);
    auto* script = new ScriptPanel(m_document);
    QDockWidget* scriptDock = addDock("scriptDock", tr("Lua generator"), script, Qt::RightDockWidgetArea);
    script->governs(*scriptDock);
    auto* results = new ResultsPanel(m_document, workspace.tasks);
    addDock("resultsDock", tr("Results"), results, Qt::RightDockWidgetArea);
    connect(results, &ResultsPanel::plotRequested, this,
            [this] { m_views->showView(m_views->currentId() == "lag" ? "lag" : "timeline"); });
    connect(results, &ResultsPanel::reportRequested, m_files, &FileActions::saveReport);
    addDock("consoleDock", tr("Console"), m_console, Qt::BottomDockWidgetArea);
    addSliders();
    addMenus();
    addJobStrip();
    addHelpActions(*menuBar()->addMenu(tr("&Help")), *this);

    connect(&m_document, &Document::fileChanged, this, &MainWindow::showTitle);
    connect(&m_document, &Document::runErrorChanged, this, &MainWindow::showRunError);
    connect(scriptDock, &QDockWidget::visibilityChanged, this, &MainWindow::showRunError, Qt::QueuedConnection);
    connect(&workspace.tasks, &Tasks::asked, m_messages, &MessageBar::dismiss);
    connect(&workspace.tasks, &Tasks::failed, m_messages, &MessageBar::showError);
    connect(&FailureAlarm::instance(), &FailureAlarm::raised, this, [this](const QString& message) {
        if (message != m_document.failure())
            m_messages->showError(message);
    });
    connect(&workspace.lessons, &LessonPlayer::pageChanged, this, &MainWindow::showTitle);
    showTitle();
    showRunError();
    // Left to its layout, a window grows past a small screen, and out of full screen, when a panel asks for more.
    setMinimumSize(640, 400);
    m_console->setFocus();
}

MainWindow& MainWindow::of(const Workspace& workspace) {
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = qobject_cast<MainWindow*>(widget); window != nullptr && &window->m_workspace == &workspace)
            return *window;
    }
    qFatal("The workspace has no window.");
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setWidget(content);
    // Title bars would take the room of a row of controls each. The View menu shows and hides the docks.
    dock->setTitleBarWidget(new QWidget);
    addDockWidget(area, dock);
    m_docks << dock;
    return dock;
}

void MainWindow::addSliders() {
    auto* sliders = new QDockWidget;
    sliders->setObjectName("slidersDock");
    sliders->setTitleBarWidget(new QWidget);
    sliders->setWidget(new SettingsPanel(m_document, true));
    sliders->setFixedWidth(sliders->widget()->sizeHint().width());
    addDockWidget(Qt::BottomDockWidgetArea, sliders);
    sliders->hide();
    findChild<QDockWidget*>("settingsDock")->installEventFilter(this);
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // The sliders stand in for the settings wherever those are folded away.
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
        const bool folded = event->type() == QEvent::HideToParent;
        findChild<QWidget*>("slidersDock")->setVisible(folded);
        m_console->setPlain(folded);
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::addMenus() {
    QToolBar* tools = addToolBar(tr("File"));
    tools->setObjectName("tools");
    addToolBar(m_transport);
    for (QToolBar* bar : {tools, static_cast<QToolBar*>(m_transport)}) {
        bar->setMovable(false);
        bar->setIconSize({20, 20});
    }

    QAction* settings = findChild<QDockWidget*>("settingsDock")->toggleViewAction();
    settings->setObjectName("showSettings");
    settings->setIcon(icon("settings"));
    settings->setIconVisibleInMenu(false);
    tools->addAction(settings);

    QMenu* file = menuBar()->addMenu(tr("&File"));
    m_files->addTo(*file, *tools);
    file->addAction(tr("Write a repor&t…"), m_files, &FileActions::saveReport)->setObjectName("saveReport");
    file->addAction(new ExportAction(m_workspace, *this));
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    addEditActions(*menuBar()->addMenu(tr("&Edit")), *tools, *m_views, m_document, m_workspace.tasks);
    tools->addSeparator();

    QMenu* view = menuBar()->addMenu(tr("&View"));
    addViewActions(*view, *this, m_document);
    view->addSeparator();
    addPresenter(*view);
    addAppearanceActions(*view, [this] { emit languageChanged(); });
    view->addSeparator();
    view->addAction(tr("Go to the &console"), Qt::CTRL | Qt::Key_L, m_console, qOverload<>(&QWidget::setFocus));
    for (const QDockWidget* dock : m_docks)
        view->addAction(dock->toggleViewAction());

    menuBar()->addMenu(tr("&Playback"))->addActions(m_transport->commands());
    new LiveActions(m_workspace, *this);
    new StudentActions(m_workspace, *this, *menuBar()->addMenu(tr("Le&ssons")));
    addCompareActions(*menuBar()->addMenu(tr("&Compare")), *tools, m_document.baseline());
}

void MainWindow::addJobStrip() {
    addToolBarBreak();
    QToolBar* bar = addToolBar(tr("Job"));
    bar->setObjectName("jobBar");
    bar->setMovable(false);
    auto* strip = new JobStrip(m_document);
    bar->addWidget(strip);
    // While presenting, the strip is shown only for several stages, since the lanes already show the streams.
    const auto arrange = [this, bar, strip] {
        bar->setVisible(strip->isNeeded() && (!presentAction().isChecked() || m_document.settings().stages.size() > 1));
    };
    connect(strip, &JobStrip::neededChanged, bar, arrange);
    connect(&m_document, &Document::scenarioChanged, bar, arrange);
    connect(m_presenter, &Presenter::toggled, bar, arrange);
    arrange();
}

void MainWindow::addPresenter(QMenu& menu) {
    auto* menuButton = new QToolButton;
    menuButton->setText(tr("Menu"));
    QAction* menuPlace = m_transport->addWidget(menuButton);
    menuPlace->setVisible(false);
    m_presenter = new Presenter(*this, m_document, *menuButton);
    menu.addAction(&presentAction());
    m_transport->addAction(&presentAction());
    connect(m_presenter, &Presenter::toggled, this, [this, menuPlace](bool presenting) {
        if (presenting)
            emit placementEnding();
        menuPlace->setVisible(presenting);
        findChild<ResultsPanel*>()->setPlain(presenting);
        m_views->setPlain(presenting);
    });
}

QAction& MainWindow::presentAction() const {
    return m_presenter->action();
}

void MainWindow::showTitle() {
    const QString name = m_workspace.lessons.isOpen()  ? m_workspace.lessons.lesson().title.in(lessonLanguage())
                         : m_document.isExample()      ? tr("Example")
                         : m_document.name().isEmpty() ? tr("Untitled")
                                                       : m_document.name();
    setWindowTitle(name + "[*] — Watermark Lab");
    setWindowModified(m_document.isModified() && !m_document.isExample());
}

void MainWindow::showRunError() {
    if (m_document.hasFailed() && m_messages->text() == m_document.failure())
        m_messages->dismiss();
    m_views->showFailure(findChild<ScriptPanel*>()->showsError() ? QString() : m_document.failure());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_mayClose);
    if (m_mayClose) {
        emit placementEnding();
    } else {
        findChild<TeacherActions*>()->whenSafeToDrop([this] {
            m_files->whenSafeToDrop([](MainWindow& window) {
                window.m_mayClose = true;
                QMetaObject::invokeMethod(&window, &QWidget::close, Qt::QueuedConnection);
            });
        });
    }
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        presentAction().setChecked(false);
    else if ((event->modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier || !m_transport->takeKey(event->key()))
        QMainWindow::keyPressEvent(event);
}

} // namespace wmlab
