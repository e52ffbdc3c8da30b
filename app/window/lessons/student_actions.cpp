#include "app/window/lessons/student_actions.h"

#include "app/lessons/lesson_panel.h"
#include "app/panels/plot/view_area.h"
#include "app/widgets/dialogs.h"
#include "app/window/files/file_actions.h"
#include "app/window/lessons/teacher_actions.h"
#include "app/window/main_window.h"
#include "core/lessons/lesson_file.h"
#include "core/text/files/atomic_file.h"
#include "core/text/tr.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QScrollArea>
#include <QSettings>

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

QString builtInLesson(const QString& number) {
    const QStringList lessons = builtInLessons();
    QString path = lessons.value(qsizetype{number.toInt()} - 1);
    if (path.isEmpty())
        throw InputError(
            {},
            Tr::tr("“%1” is not a lesson. Use a number from 1 to %2.").arg(number, QString::number(lessons.size())));
    return path;
}

StudentActions::StudentActions(Workspace& workspace, MainWindow& window, QMenu& menu)
    : QObject(&window), m_workspace(workspace), m_document(workspace.document), m_player(workspace.lessons),
      m_window(window), m_dock(new QDockWidget(tr("Lesson"))) {
    m_dock->setObjectName("lessonDock");
    m_dock->setTitleBarWidget(new QWidget);
    auto* panel = new LessonPanel(m_player, m_document);
    m_dock->setWidget(panel);
    window.addDockWidget(Qt::RightDockWidgetArea, m_dock);
    m_dock->hide();
    fillMenu(menu);
    new TeacherActions(window, menu);

    connect(panel, &LessonPanel::saveAnswersRequested, this, &StudentActions::saveAnswers);
    connect(panel, &LessonPanel::lessonRequested, this, &StudentActions::askAndOpen);
    connect(&workspace.pages, &PageLoader::shown, this, &StudentActions::showPage);
    connect(&workspace.draft, &LessonDraft::changed, this, [this] {
        if (m_window.findChild<QWidget*>("editorDock")->isHidden() ==
            (m_workspace.draft.isOpen() && !m_player.isOpen()))
            arrangeDocks();
    });
    connect(&m_document, &Document::opened, this, &StudentActions::lookForLesson);
    connect(&m_player, &LessonPlayer::pageChanged, this, [this] {
        arrangeDocks();
        highlight();
        if (m_player.isOpen() && m_player.page().control == "console")
            m_window.findChild<QWidget*>("console")->setFocus();
    });
    // Queued, to come after presenting has shown and hidden docks in its own way.
    connect(
        &window.presentAction(), &QAction::toggled, this,
        [this] {
            if (m_player.isOpen())
                arrangeDocks();
        },
        Qt::QueuedConnection);
    if (m_player.isOpen() || workspace.draft.isOpen()) {
        arrangeDocks();
        highlight();
    }
    // A change of language builds a new window, and the old one may not have finished looking.
    lookForLesson();
}

void StudentActions::fillMenu(QMenu& menu) {
    QMenu* subject = nullptr;
    for (int number = 1; const QString& path : builtInLessons()) {
        const Lesson heading = loadLessonHeading(path);
        if (const QString name = heading.subject.in(lessonLanguage()); subject == nullptr || subject->title() != name)
            subject = menu.addMenu(name);
        const QString title = heading.title.in(lessonLanguage());
        QAction* action = subject->addAction(title, this, [this, path] { askAndOpen(path); });
        action->setObjectName(QString("lesson%1").arg(number++));
        connect(subject, &QMenu::aboutToShow, action,
                [=] { action->setText(LessonProgress::of(heading).isFinished ? title + "\t✓" : title); });
    }
    menu.addSeparator();
    menu.addAction(tr("&Open lesson file…"), this, &StudentActions::chooseFile)->setObjectName("openLesson");
    menu.addSeparator();
    m_commands = {menu.addAction(tr("&Next step"), Qt::Key_PageDown, &m_player, &LessonPlayer::next),
                  menu.addAction(tr("&Previous step"), Qt::Key_PageUp, &m_player, &LessonPlayer::back),
                  menu.addAction(tr("&Back to the lesson"), &m_player, &LessonPlayer::restore),
                  menu.addAction(tr("&Save my answers…"), this, &StudentActions::saveAnswers),
                  menu.addAction(tr("&Close the lesson"), &m_player, &LessonPlayer::close)};
    menu.addAction(tr("&Forget my progress…"), this, &StudentActions::askToForget)->setObjectName("forgetProgress");
    for (QAction* command : m_commands)
        command->setEnabled(false);
}

void StudentActions::chooseFile() {
    askForFiles(
        m_window, tr("Open a lesson"), QFileDialog::ExistingFile,
        [this](const QStringList& paths) { askAndOpen(paths.front()); }, tr("Lessons") + " (*.json)");
}

void StudentActions::askAndOpen(const QString& path) {
    m_window.files().whenSafeToDrop([path](MainWindow& window) { window.findChild<StudentActions*>()->open(path); });
}

void StudentActions::open(const QString& path) {
    const auto read = [&workspace = m_workspace, path](const Progress& progress) -> Worker::Then {
        return [&workspace, lesson = loadLesson(path, progress.stop), source = LessonSource::of(path, progress.stop)] {
            MainWindow::of(workspace).files().whenStillSafeToDrop(
                [=](MainWindow& window) { window.workspace().lessons.open(lesson, source); });
        };
    };
    m_workspace.tasks.read(tr("Reading %1…").arg(QFileInfo(path).fileName()), read);
}

void StudentActions::lookForLesson() {
    const QString path = m_document.path();
    if (path.isEmpty()) {
        m_search.cancel();
        return;
    }
    m_search.replace([this, path, scenario = m_document.scenario()](const std::stop_token& stop) -> Worker::Then {
        if (!containsLesson(path, stop))
            return [] {};
        return [this, path, scenario] {
            // The path is dropped first, so that Save cannot write over a lesson even if that fails to open.
            m_document.markSaved(scenario, {});
            open(path);
        };
    });
}

void StudentActions::showPage(const Page& page) {
    // Pausing may move the playhead.
    m_workspace.playback.setPlaying(false);
    m_document.setPlayhead(page.playhead);
    m_window.views().setAdviceHidden(m_player.isHomework());
    m_window.views().showView(page.view);
    m_window.views().fit();
}

void StudentActions::saveAnswers() {
    auto* dialog = new QInputDialog(&m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Save my answers"));
    dialog->setLabelText(tr("Your name:"));
    dialog->setTextValue(QSettings().value("student").toString());
    const auto save = [this, given = m_player.progress().answers](const QString& name) {
        QSettings().setValue("student", name);
        Answers answers = given;
        answers.student = name.trimmed();
        m_window.files().askForTarget(
            tr("Save my answers"), {tr("Answers") + " (*.json)"}, "answers.json", [answers](const QString& path) {
                writeAtomically(path, [&](QIODevice& file) { file.write(answersJson(answers)); });
            });
    };
    connect(dialog, &QInputDialog::textValueSelected, this, save, Qt::QueuedConnection);
    dialog->open();
}

void StudentActions::askToForget() {
    auto* question = new QMessageBox(QMessageBox::Question, tr("Forget my progress"),
                                     tr("Forget your place and your answers in every lesson, homework too?"),
                                     QMessageBox::Yes | QMessageBox::Cancel, &m_window);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QDialog::finished, this, [this](int answer) {
        if (answer == QMessageBox::Yes)
            m_player.forgetProgress();
    });
    question->open();
}

void StudentActions::arrangeDocks() {
    const bool open = m_player.isOpen();
    const bool presenting = m_window.presentAction().isChecked();
    for (QAction* command : m_commands)
        command->setEnabled(open);
    // Any step may lead up to a prediction, so none shows the future.
    m_document.setShowsFuture(!open && !presenting);
    const bool editing = m_workspace.draft.isOpen() && !open;
    auto* results = m_window.findChild<QDockWidget*>("resultsDock");
    auto* lessonEditor = m_window.findChild<QDockWidget*>("editorDock");
    results->setVisible(!open && !editing);
    lessonEditor->setVisible(editing);
    m_dock->setVisible(open);
    // The findings, the advice and the report would each give a task away.
    results->toggleViewAction()->setEnabled(!m_player.isHomework());
    m_window.findChild<QAction*>("saveReport")->setEnabled(!m_player.isHomework());
    m_window.views().setAdviceHidden(m_player.isHomework());
    if (auto* editor = m_window.findChild<QDockWidget*>("scriptDock")) {
        // The script editor moves to the left during a lesson, since it and the page do not fit in one column.
        const Qt::DockWidgetArea side = open || editing ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea;
        if (m_window.dockWidgetArea(editor) != side)
            m_window.addDockWidget(side, editor);
        editor->setVisible(editor->toggleViewAction()->isEnabled() && (!open || m_player.page().control == "script"));
        auto* settings = m_window.findChild<QDockWidget*>("settingsDock");
        // The column that the editor widened does not shrink by itself.
        if (open && editor->isHidden()) {
            m_window.resizeDocks({settings}, {settings->widget()->sizeHint().width()}, Qt::Horizontal);
        } else if (open) {
            m_window.resizeDocks({editor}, {m_window.width() / 3}, Qt::Horizontal);
            if (!settings->isHidden())
                m_window.resizeDocks({settings, editor}, {m_window.height() / 3, m_window.height() / 2}, Qt::Vertical);
        }
    }
    if (QDockWidget* shown = open ? m_dock : lessonEditor; open || editing)
        m_window.resizeDocks({shown}, {shown->widget()->sizeHint().width()}, Qt::Horizontal);
}

void StudentActions::highlight() {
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
