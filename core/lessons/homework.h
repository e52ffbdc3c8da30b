#pragma once

#include "core/lessons/lesson.h"

namespace wmlab {

/// The student's copy of a prepared lesson. It has no answers or solutions, no delay advice, and none of
/// the steps whose scenario contains a task's solution.
Lesson homeworkOf(const Lesson& lesson);

/// A sentence that names the steps which the copy leaves out. Empty if there are none.
QString stepsLeftOutText(const Lesson& lesson, const Lesson& homework);

} // namespace wmlab
