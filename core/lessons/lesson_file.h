#pragma once

#include "core/lessons/lesson.h"

#include <stop_token>

namespace wmlab {

inline constexpr std::size_t kMostLessonBytes = std::size_t{4} << 20;
inline constexpr int kMostLessonSteps = 100;
inline constexpr int kMostLessonCharacters = 5000;
inline constexpr int kMostChoices = 8;

/// Runs every step, and checks that each prediction has one right choice and each solution solves its task.
/// Throws InputError with a path such as `lesson.steps[2].text`, or Cancelled.
Lesson readLesson(const QByteArray& json, const std::stop_token& stop = {});
/// As readLesson; the error names the file first.
Lesson loadLesson(const QString& path, const std::stop_token& stop = {});
/// The title alone, with no run. Throws InputError.
LessonText loadLessonTitle(const QString& path);

/// Whether a scenario file has a field named `lesson`, good or bad. Throws Cancelled.
bool holdsLesson(const QString& path, const std::stop_token& stop = {});

} // namespace wmlab
