#pragma once

#include "core/lessons/lesson.h"
#include "core/text/json_path.h"

#include <stop_token>

namespace wmlab {

inline constexpr int kMostLessonCharacters = 5000;
inline constexpr int kMostChoices = 8;

/// Runs every page of a draft and fills in its placeholders. Checks that each prediction has one correct choice, and
/// that each solution solves its task. Throws InputError with a path such as `lesson.steps[2].text`, or Cancelled.
Lesson prepareLesson(Lesson lesson, const std::stop_token& stop = {});
/// The same for one step, whose errors have paths that begin with `path`.
LessonStep prepareStep(LessonStep step, const JsonPath& path, bool isHomework, const std::stop_token& stop);

/// The codes of the languages that its steps are written in.
QStringList languagesOf(const Lesson& lesson);
/// The language's name in that language.
QString languageName(const QString& code);

} // namespace wmlab
