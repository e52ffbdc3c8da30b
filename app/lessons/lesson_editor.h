#pragma once

#include "app/document/lessons/lesson_draft.h"

#include <QWidget>

class QListWidget;
class QTabBar;

namespace wmlab {

class Document;
class LessonFields;
class StepForm;
class TextLabel;

/// The draft's steps in a list, over the form of the one that is chosen. While the cursor is in it, Undo, Redo and
/// Save are the lesson's.
class LessonEditor : public QWidget {
    Q_OBJECT

public:
    LessonEditor(LessonDraft& draft, Document& document);

    void focusStepText();
    QSize sizeHint() const override;

signals:
    void placeRequested(wmlab::LessonDraft::Place place);
    void addRequested();
    void currentViewRequested();
    void playRequested();
    void saveRequested();
    void closeRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeTools();
    QLayout* makeListButtons();
    QWidget* makeHeadingForm();
    void refresh();
    void listLanguages();

    LessonDraft& m_draft;
    LessonFields* m_fields;
    TextLabel* m_name;
    QListWidget* m_steps;
    QTabBar* m_languages;
    StepForm* m_stepForm;
};

} // namespace wmlab
