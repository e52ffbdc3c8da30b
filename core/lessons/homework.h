#pragma once

#include "core/lessons/lesson.h"

namespace wmlab {

/// The student's copy of a lesson that is worked out. It has no answers or solutions, no delay advice, and none of
/// the steps that go on from a task's solution.
Lesson homeworkOf(const Lesson& lesson);

/// A sentence that names the steps which the copy lacks, or nothing.
QString stepsLeftOutText(const Lesson& lesson, const Lesson& homework);

} // namespace wmlab
