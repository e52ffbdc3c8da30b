#pragma once

#include "app/document/background/worker.h"

#include <QPointer>

class QAction;
class QDockWidget;
class QMenu;
class QWidget;

namespace wmlab {

class Document;
class LessonPlayer;
class MainWindow;
struct Page;
struct Workspace;

/// The paths of the lessons that come with the program, in order.
QStringList builtInLessons();
/// By its number, from 1. Throws InputError with no place.
QString builtInLesson(const QString& number);

/// Lessons in the window: the menu, the dock, and the view and control that each page asks for. It also starts the
/// lesson in any scenario file that the document opens.
class StudentActions : public QObject {
    Q_OBJECT

public:
    /// The window owns this, the dock that it adds, and the menu.
    StudentActions(Workspace& workspace, MainWindow& window, QMenu& menu);

    /// Reads in the background, and shows any error in the message bar. It asks only about edits made meanwhile.
    void open(const QString& path);

private:
    void fillMenu(QMenu& menu);
    void chooseFile();
    void askAndOpen(const QString& path);
    void lookForLesson();
    void showPage(const Page& page);
    void saveAnswers();
    void askToForget();
    void arrangeDocks();
    void highlight();

    Workspace& m_workspace;
    Document& m_document;
    LessonPlayer& m_player;
    MainWindow& m_window;
    QDockWidget* m_dock;
    /// Enabled while a lesson is open.
    QList<QAction*> m_commands;
    QList<QPointer<QWidget>> m_rings;
    Worker m_search;
};

} // namespace wmlab
