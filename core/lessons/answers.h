#pragma once

#include "core/lessons/lesson.h"

#include <QJsonObject>

namespace wmlab {

/// One of: a prediction's choice, an attempt as a page takes it (see attemptFrom()), or one made in the window.
struct Answer {
    /// The question's fingerprint when it was answered, or empty.
    QString asked;
    std::optional<std::size_t> choice;
    std::optional<QString> value;
    /// See changeBetween().
    QJsonObject change;
};

/// What a student hands in. It is a released format, and a handout page writes it too.
struct Answers {
    /// The English title, or whichever there is.
    QString lesson;
    QString student;
    bool isHomework = false;
    /// By LessonStep::number.
    QMap<int, Answer> steps;
};

/// A hash of the question's choices or goal, so that answers to another edition of a lesson are not marked by this one.
QString fingerprintOf(const LessonStep& step);
/// A choice's letter, on screen and in files: `A` for 0.
QString choiceLetter(std::size_t choice);

QByteArray answersJson(const Answers& answers);
/// Throws InputError.
Answers parseAnswers(const QByteArray& json);

} // namespace wmlab
