#pragma once

#include "core/lessons/answers.h"

#include <stop_token>

class QIODevice;

namespace wmlab {

/// Grades files of answers by running them, and writes CSV with a row for each file. `lesson` is the teacher's, after
/// prepareLesson(). Returns a message for each file that could not be graded. Throws InputError or Cancelled.
QStringList writeGrades(const Lesson& lesson, const QStringList& paths, QIODevice& out,
                        const std::stop_token& stop = {});

} // namespace wmlab
