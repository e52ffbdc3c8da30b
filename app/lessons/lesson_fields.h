#pragma once

#include "core/lessons/lesson.h"

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;

namespace wmlab {

class LessonDraft;

/// Makes the editor's text fields, and keeps each the same as one text of the draft, in one language.
class LessonFields : public QObject {
    Q_OBJECT

public:
    /// Finds a text in a lesson, at the draft's place. Null if that place has no such text.
    using Finder = std::function<LessonText*(Lesson&)>;

    LessonFields(LessonDraft& draft, QObject* parent);

    QLineEdit* line(const QString& name, const QString& title, const Finder& find);
    QPlainTextEdit* lines(const QString& name, const QString& title, int rows, const Finder& find);

    const QString& language() const { return m_language; }
    void setLanguage(const QString& language);

    /// The step at the draft's place, or null.
    LessonStep* stepIn(Lesson& lesson) const;

private:
    void edit(const QString& name, const Finder& find, const QString& text);
    void refresh();

    LessonDraft& m_draft;
    QString m_language;
    std::vector<std::function<void(Lesson&)>> m_refreshers;
};

/// Has room for that many lines, and leaves Tab and Undo to the editor.
QPlainTextEdit* makeTextBox(const QString& name, const QString& title, int rows);

} // namespace wmlab
