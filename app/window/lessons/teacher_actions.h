#pragma once

#include "core/lessons/lesson.h"

#include <QObject>
#include <stop_token>

class QMenu;

namespace wmlab {

class LessonDraft;
class LessonEditor;
class MainWindow;
struct Workspace;

/// The teacher's part of the Lessons menu: the editor's files, handouts, homework and grades.
class TeacherActions : public QObject {
    Q_OBJECT

public:
    /// The window owns this.
    TeacherActions(MainWindow& window, QMenu& menu, LessonEditor& editor);

    /// Calls `proceed` if the draft is saved, or once the user has saved or discarded it.
    void whenSafeToDiscard(const std::function<void()>& proceed);

private:
    /// Runs in the background, with the values of the lesson filled in. What it returns runs on the window's thread.
    using LessonWork = std::function<std::function<void()>(const Lesson&, const std::stop_token&)>;

    void fillMenu(QMenu& menu);
    void addStep();
    /// Calls `leave` at once, or after the user has said whether the page keeps the changes to its scenario.
    void beforeLeavingPage(const std::function<void()>& leave);
    void showPageOrAsk();
    /// Throws InputError.
    void useCurrentView();
    void markScenarioSaved(const Page& page);
    void play();
    void edit(const QString& path);
    void save(bool asksForName, const std::function<void()>& then = {});
    void writeHandout(bool asHomework);
    void grade();
    /// Does the work on the lesson that is playing, or else on the draft.
    void withLesson(const QString& title, const LessonWork& work);

    MainWindow& m_window;
    LessonEditor& m_editor;
    Workspace& m_workspace;
    LessonDraft& m_draft;
};

} // namespace wmlab
