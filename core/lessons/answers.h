#pragma once

#include "core/lessons/lesson.h"

#include <QJsonObject>

namespace wmlab {

/// Exactly one of `choice`, `value` and `change` is set.
struct Answer {
    /// The question's fingerprint when it was answered, or empty.
    QString asked;
    /// For a prediction.
    std::optional<std::size_t> choice;
    /// For a task that was answered on a web page. See attemptFrom().
    std::optional<QString> value;
    /// For a task that was answered in the window. See changeBetween().
    QJsonObject change;
};

/// The file that a student hands in. Homework web pages write this format too, so it must stay readable.
struct Answers {
    /// The English title or, if there is none, the title in another language.
    QString lesson;
    QString student;
    bool isHomework = false;
    /// By LessonStep::number.
    QMap<int, Answer> steps;
};

/// A hash of the question's choices or goal, to detect that the question changed after it was answered.
QString fingerprintOf(const LessonStep& step);
/// A choice's letter, on screen and in files: `A` for 0.
QString choiceLetter(std::size_t choice);

QByteArray answersJson(const Answers& answers);
/// Throws InputError.
Answers parseAnswers(const QByteArray& json);

} // namespace wmlab
