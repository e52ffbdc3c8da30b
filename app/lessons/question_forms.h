#pragma once

#include <QWidget>
#include <optional>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QRadioButton;

namespace wmlab {

class LessonDraft;
class LessonFields;
class TextLabel;

/// A prediction's choices, and which is right: the one that is ticked, or the one that a value of the run decides.
class PredictionForm : public QWidget {
    Q_OBJECT

public:
    PredictionForm(LessonDraft& draft, LessonFields& fields);

    /// Ticks the choice that the run has found to be right.
    void showRight(std::optional<std::size_t> right);

private:
    struct Row {
        QRadioButton* right;
        QLineEdit* text;
        QLineEdit* is;
        QWidget* remove;
    };

    void markRight(std::size_t index);
    void setAnswer(const QString& answer);
    void refresh();

    LessonDraft& m_draft;
    std::vector<Row> m_rows;
    QWidget* m_add;
    QLineEdit* m_answer;
};

/// A task's goal. What may change follows from its solution.
class TaskForm : public QWidget {
    Q_OBJECT

public:
    explicit TaskForm(LessonDraft& draft);

private:
    void refresh();

    LessonDraft& m_draft;
    TextLabel* m_change;
    QPlainTextEdit* m_goal;
    QComboBox* m_best;
};

} // namespace wmlab
