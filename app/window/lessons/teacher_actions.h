#pragma once

#include "core/lessons/lesson.h"

#include <QObject>
#include <stop_token>

class QMenu;

namespace wmlab {

class LessonDraft;
class MainWindow;
struct Workspace;

/// The teacher's side of the Lessons menu: the editor's dock and files, handouts, homework and grades.
class TeacherActions : public QObject {
    Q_OBJECT

public:
    /// The window owns this, and the dock that it adds.
    TeacherActions(MainWindow& window, QMenu& menu);

    /// Calls `proceed` if the draft is saved, or once the user has saved it or given it up.
    void whenSafeToDrop(const std::function<void()>& proceed);

private:
    /// Runs in the background, with the lesson worked out. What it returns runs on the window's thread.
    using LessonWork = std::function<std::function<void()>(const Lesson&, const std::stop_token&)>;

    void fillMenu(QMenu& menu);
    void addStep();
    /// Calls `leave` at once, or after the user has said whether the page keeps the changes to its scenario.
    void beforeLeavingPage(const std::function<void()>& leave);
    void showPageOrAsk();
    /// Throws InputError.
    void takePage();
    void takenIntoDraft(const Page& page);
    void play();
    void edit(const QString& path);
    void save(bool asksForName, const std::function<void()>& then = {});
    void handOut(bool asHomework);
    void grade();
    /// Does the work on the lesson that is playing, or else on the draft.
    void withLesson(const QString& title, const LessonWork& work);

    MainWindow& m_window;
    Workspace& m_workspace;
    LessonDraft& m_draft;
};

} // namespace wmlab
