#include "app/lessons/lesson_fields.h"

#include "app/document/lessons/lesson_draft.h"
#include "app/lessons/lesson_panel.h"
#include "app/widgets/building.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace wmlab {
namespace {

/// A text that is not translated yet shows, greyed, what there is to translate.
QString placeholderFor(const LessonText* text, const QString& title) {
    return text == nullptr || text->isEmpty() ? title : text->in("en");
}

} // namespace

QPlainTextEdit* makeTextBox(const QString& name, const QString& title, int rows) {
    auto* box = new QPlainTextEdit;
    setNames(box, name, title);
    box->setPlaceholderText(title);
    box->setTabChangesFocus(true);
    box->setUndoRedoEnabled(false);
    box->setMinimumHeight(rows * box->fontMetrics().lineSpacing() + 12);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return box;
}

LessonFields::LessonFields(LessonDraft& draft, QObject* parent)
    : QObject(parent), m_draft(draft), m_language(lessonLanguage()) {
    connect(&draft, &LessonDraft::changed, this, &LessonFields::refresh);
}

QLineEdit* LessonFields::line(const QString& name, const QString& title, const Finder& find) {
    auto* field = new QLineEdit;
    setNames(field, name, title);
    connect(field, &QLineEdit::textEdited, this, [=, this](const QString& text) { edit(name, find, text); });
    m_refreshers.emplace_back([=, this](Lesson& lesson) {
        const LessonText* text = find(lesson);
        field->setPlaceholderText(placeholderFor(text, title));
        if (text != nullptr && field->text() != text->versions.value(m_language)) {
            field->setText(text->versions.value(m_language));
            field->setCursorPosition(0);
        }
    });
    return field;
}

QPlainTextEdit* LessonFields::lines(const QString& name, const QString& title, int rows, const Finder& find) {
    QPlainTextEdit* box = makeTextBox(name, title, rows);
    connect(box, &QPlainTextEdit::textChanged, this, [=, this] { edit(name, find, box->toPlainText()); });
    m_refreshers.emplace_back([=, this](Lesson& lesson) {
        const LessonText* text = find(lesson);
        const QSignalBlocker quiet(box);
        box->setPlaceholderText(placeholderFor(text, title));
        if (text != nullptr && box->toPlainText() != text->versions.value(m_language)) {
            box->setPlainText(text->versions.value(m_language));
            box->moveCursor(box->hasFocus() ? QTextCursor::End : QTextCursor::Start);
        }
    });
    return box;
}

void LessonFields::setLanguage(const QString& language) {
    m_language = language;
    refresh();
}

LessonStep* LessonFields::stepIn(Lesson& lesson) const {
    return m_draft.place().step ? &lesson.steps[*m_draft.place().step] : nullptr;
}

void LessonFields::edit(const QString& name, const Finder& find, const QString& text) {
    m_draft.edit(
        [&](Lesson& lesson) {
            if (LessonText* found = find(lesson); found != nullptr && text.isEmpty())
                found->versions.remove(m_language);
            else if (found != nullptr)
                found->versions[m_language] = text;
        },
        name + m_language);
}

void LessonFields::refresh() {
    Lesson lesson = m_draft.lesson();
    for (const auto& refresher : m_refreshers)
        refresher(lesson);
}

} // namespace wmlab
