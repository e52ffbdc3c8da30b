#pragma once

#include "core/lessons/task.h"

/// Attempts at a task as text, for a page that has no engine: what its slider offers, and what its student types.
namespace wmlab {

/// A duration or time such as `2.001 s`, lines for the console, or a script, as the step's task takes it.
/// Throws InputError with no place.
Scenario attemptFrom(const LessonStep& step, const QString& value);

struct SliderStop {
    /// As attemptFrom() takes it. Empty for the task as it is set, and for a change of any settings.
    QString value;
    Scenario attempt;
    Judgement judgement;
};

/// A dozen attempts or so, in order: the task as it is set, round times about the one at which the goal comes to be
/// met, and the solution if the step has one. Throws Cancelled.
std::vector<SliderStop> sliderStops(const LessonStep& step, const std::stop_token& stop = {});

} // namespace wmlab
