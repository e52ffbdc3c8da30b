#pragma once

#include "core/lessons/task.h"

/// Attempts at a task as text, for a web page, which cannot simulate: the stops of its slider, and typed answers.
namespace wmlab {

/// A duration or time such as `2.001 s`, lines for the console, or a script, as the step's task takes it.
/// Throws InputError with no place.
Scenario attemptFrom(const LessonStep& step, const QString& value);

struct SliderStop {
    /// As attemptFrom() takes it. Empty for the unchanged scenario, and if the task may change any setting.
    QString value;
    Scenario attempt;
    Judgement judgement;
};

/// About a dozen attempts, in order: the unchanged scenario, round values near the one at which the goal is first met,
/// and the solution if the step has one. Throws Cancelled.
std::vector<SliderStop> sliderStops(const LessonStep& step, const std::stop_token& stop = {});

} // namespace wmlab
