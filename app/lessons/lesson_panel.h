#pragma once

#include <QWidget>

class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace wmlab {

class Document;
class LessonPlayer;
class TextLabel;

/// The code of the language in which lessons are shown: `en` or `zh`.
QString lessonLanguage();

/// The page of the open lesson: its text, the choices or the feedback, and the Back and Next buttons.
/// It takes the place of the results, so it has their counts, and the card of what the user clicks.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(LessonPlayer& player, Document& document);

    QSize sizeHint() const override;

signals:
    void saveAnswersRequested();
    void lessonRequested(const QString& path);

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeBody();
    void showPage();
    void showChoices();
    void showProgress();
    QString headingText() const;
    QString feedbackText() const;
    QString recapText() const;
    QString nextText() const;
    void goToNext();
    void restyle();

    LessonPlayer& m_player;
    TextLabel* m_title;
    TextLabel* m_stepNumber;
    TextLabel* m_heading;
    TextLabel* m_text;
    TextLabel* m_code;
    TextLabel* m_feedback;
    QScrollArea* m_scroll;
    QVBoxLayout* m_choiceRows;
    QList<QPushButton*> m_choices;
    QPushButton* m_resume;
    QPushButton* m_saveAnswers;
    QPushButton* m_restore;
    QPushButton* m_back;
    QPushButton* m_next;
};

} // namespace wmlab
