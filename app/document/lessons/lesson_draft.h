#pragma once

#include "core/lessons/lesson.h"
#include "core/text/files/overwriting.h"

#include <QUndoStack>

namespace wmlab {

/// The lesson in the editor, with its own undo history. It may have mistakes, and can always be saved.
class LessonDraft : public QObject {
    Q_OBJECT

public:
    /// What the editor shows.
    struct Place {
        /// Unset for the title and the summary.
        std::optional<std::size_t> step;
        bool onReveal = false;

        bool operator==(const Place&) const = default;
    };

    LessonDraft();
    ~LessonDraft() override;

    /// Clears the undo history. `file` is where Save goes, if it has a path.
    void open(Lesson lesson, const FileStamp& file);
    void close();
    bool isOpen() const { return m_isOpen; }
    const Lesson& lesson() const { return m_lesson; }
    const FileStamp& file() const { return m_file; }
    const QString& path() const { return m_file.path; }
    QUndoStack& undoStack() { return m_undo; }

    Place place() const { return m_place; }
    void setPlace(Place place);
    /// The step and the page that the editor shows, or null.
    const LessonStep* step() const;
    const Page* page() const;

    /// One undo step. Edits in a row at one place with the same non-empty `gesture`, such as typing, make one.
    void edit(const std::function<void(Lesson&)>& change, const QString& gesture = {});
    void editStep(const std::function<void(LessonStep&)>& change, const QString& gesture = {});
    /// Adds it after the step that the editor shows. Throws InputError, with nothing changed, past a limit.
    void addStep(const Page& page);
    /// Replaces the page at the place, and the task's `change` if necessary. Throws as addStep() does.
    void replacePage(const Page& page);
    void moveStep(int by);
    void removeStep();

    bool isModified() const { return m_isOpen && !m_undo.isClean(); }
    /// Throws InputError.
    void save(const QString& path);
    void markUnsaved();

signals:
    /// Follows every change: of the lesson, the place, the path, or whether it is saved.
    void changed();
    /// The editor has moved to another page, or an undo changed this one, so the window must show the page again.
    void pageChanged();

private:
    class Edit;

    void push(Lesson lesson, Place place, const QString& gesture = {});

    bool m_isOpen = false;
    Lesson m_lesson;
    FileStamp m_file;
    Place m_place;
    QUndoStack m_undo;
};

} // namespace wmlab
