#include "app/window/classroom.h"

#include "app/panels/lessons/lesson_panel.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/view_area.h"
#include "core/lessons/lesson_file.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>

namespace wmlab {
namespace {

/// A bright edge on a control.
class Ring : public QWidget {
public:
    explicit Ring(QWidget& control) : QWidget(&control) {
        setObjectName("lessonRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(control.size());
        control.installEventFilter(this);
        show();
    }

protected:
    bool eventFilter(QObject* /*control*/, QEvent* event) override {
        if (event->type() == QEvent::Resize)
            resize(parentWidget()->size());
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        // Amber shows on both themes, and is not the colour of the focus.
        painter.setPen(QPen(QColor(0xE6, 0x9F, 0x00), 3));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 3, 3);
    }
};

void scrollTo(QWidget& control) {
    for (QWidget* outer = control.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer))
            area->ensureWidgetVisible(&control, 0, control.height());
    }
}

} // namespace

QStringList builtInLessons() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList({"*.json"}, QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

Classroom::Classroom(Workspace& workspace, MainWindow& window, QMenu& menu)
    : QObject(&window), m_workspace(workspace), m_document(workspace.document), m_player(workspace.lessons),
      m_window(window), m_dock(new QDockWidget(tr("Lesson"))) {
    m_dock->setObjectName("lessonDock");
    m_dock->setTitleBarWidget(new QWidget);
    m_dock->setWidget(new LessonPanel(m_player, m_document));
    window.addDockWidget(Qt::RightDockWidgetArea, m_dock);
    m_dock->hide();
    fillMenu(menu);

    connect(&m_document, &Document::opened, this, &Classroom::lookForLesson);
    connect(&m_player, &LessonPlayer::pageChanged, this, &Classroom::showPage);
    // Queued, to come after presenting has shown and hidden docks in its own way.
    connect(
        &window.presentAction(), &QAction::toggled, this,
        [this] {
            if (m_player.isOpen())
                arrangeDocks();
        },
        Qt::QueuedConnection);
    if (m_player.isOpen()) {
        arrangeDocks();
        highlight();
    }
    // The window before this one may not have finished looking.
    lookForLesson();
}

void Classroom::fillMenu(QMenu& menu) {
    for (int number = 1; const QString& path : builtInLessons()) {
        menu.addAction(loadLessonTitle(path).in(lessonLanguage()), this, [this, path] { askAndOpen(path); })
            ->setObjectName(QString("lesson%1").arg(number++));
    }
    menu.addSeparator();
    menu.addAction(tr("&Open lesson file…"), this, &Classroom::chooseFile)->setObjectName("openLesson");
    menu.addSeparator();
    m_commands = {menu.addAction(tr("&Next step"), Qt::Key_PageDown, &m_player, &LessonPlayer::next),
                  menu.addAction(tr("&Previous step"), Qt::Key_PageUp, &m_player, &LessonPlayer::back),
                  menu.addAction(tr("&Back to the lesson"), &m_player, &LessonPlayer::restore),
                  menu.addAction(tr("&Close the lesson"), &m_player, &LessonPlayer::close)};
    for (QAction* command : m_commands)
        command->setEnabled(false);
}

void Classroom::chooseFile() {
    auto* dialog = new QFileDialog(&m_window, tr("Open a lesson"), {}, tr("Lessons") + " (*.json)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, &Classroom::askAndOpen, Qt::QueuedConnection);
    dialog->open();
}

void Classroom::askAndOpen(const QString& path) {
    m_window.files().whenSafeToDrop([path](MainWindow& window) { window.findChild<Classroom*>()->open(path); });
}

void Classroom::open(const QString& path) {
    const auto read = [&workspace = m_workspace, path](const Progress& progress) -> Worker::Then {
        return [&workspace, lesson = loadLesson(path, progress.stop)] {
            MainWindow::of(workspace).files().whenStillSafeToDrop(
                [lesson](MainWindow& window) { window.workspace().lessons.open(lesson); });
        };
    };
    m_workspace.tasks.read(tr("Reading %1…").arg(QFileInfo(path).fileName()), read);
}

void Classroom::lookForLesson() {
    const QString path = m_document.path();
    if (path.isEmpty()) {
        m_search.cancel();
        return;
    }
    m_search.replace([this, path, scenario = m_document.scenario()](const std::stop_token& stop) -> Worker::Then {
        if (!holdsLesson(path, stop))
            return [] {};
        return [this, path, scenario] {
            // Also a lesson with a mistake in it must not be saved over.
            m_document.markSaved(scenario, {});
            open(path);
        };
    });
}

void Classroom::showPage() {
    arrangeDocks();
    highlight();
    if (!m_player.isOpen())
        return;
    // Pausing may move the playhead.
    m_workspace.playback.setPlaying(false);
    m_document.setPlayhead(m_player.page().playhead);
    m_window.views().showView(m_player.page().view);
    m_window.views().fit();
    if (m_player.page().control == "console")
        m_window.findChild<QWidget*>("console")->setFocus();
}

void Classroom::arrangeDocks() {
    const bool open = m_player.isOpen();
    const bool presenting = m_window.presentAction().isChecked();
    for (QAction* command : m_commands)
        command->setEnabled(open);
    // Any step may lead up to a prediction, so none shows the future.
    m_document.setShowsFuture(!open && !presenting);
    m_window.findChild<QWidget*>("resultsDock")->setVisible(!open);
    m_dock->setVisible(open);
    if (auto* editor = m_window.findChild<QDockWidget*>("scriptDock")) {
        // The editor and a page do not fit in one column, and it leaves the plot little room in the other.
        const Qt::DockWidgetArea side = open ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea;
        if (m_window.dockWidgetArea(editor) != side)
            m_window.addDockWidget(side, editor);
        editor->setVisible(editor->toggleViewAction()->isEnabled() && (!open || m_player.page().control == "script"));
        auto* settings = m_window.findChild<QDockWidget*>("settingsDock");
        // The column that it widened does not shrink by itself.
        if (open && editor->isHidden()) {
            m_window.resizeDocks({settings}, {settings->widget()->sizeHint().width()}, Qt::Horizontal);
        } else if (open) {
            m_window.resizeDocks({editor}, {m_window.width() / 3}, Qt::Horizontal);
            if (!settings->isHidden())
                m_window.resizeDocks({settings, editor}, {m_window.height() / 3, m_window.height() / 2}, Qt::Vertical);
        }
    }
    if (open)
        m_window.resizeDocks({m_dock}, {m_dock->widget()->sizeHint().width()}, Qt::Horizontal);
}

void Classroom::highlight() {
    for (const QPointer<QWidget>& ring : std::exchange(m_rings, {}))
        delete ring;
    if (!m_player.isOpen() || m_player.page().control.isEmpty())
        return;
    // The settings and the sliders for presenting each have a control of that name.
    for (QWidget* control : m_window.findChildren<QWidget*>(m_player.page().control)) {
        m_rings << new Ring(*control);
        scrollTo(*control);
    }
}

} // namespace wmlab
