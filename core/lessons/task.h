#pragma once

#include "core/lessons/figures.h"
#include "core/lessons/lesson.h"

#include <QStringList>

#include <stop_token>

namespace wmlab {

enum class TaskState {
    Untried,
    /// Something was changed that the task does not offer.
    OtherChange,
    GoalMissed,
    /// The goal is met, and would be with a millisecond less (or more) too.
    NotBest,
    Solved
};

/// A part of a goal that a run does not meet.
struct Miss {
    QString figure;
    /// See figureSubject().
    QString subject;
    QString wanted;
    /// Unset if the run has no such thing, as when a window never fired.
    std::optional<QString> found;
};

struct Judgement {
    TaskState state = TaskState::Untried;
    /// Empty if the attempt did not run, and then `failure` says why.
    std::vector<Miss> misses;
    QString failure;
};

/// The values of Task::change, the narrowest first.
QStringList taskChanges();
/// Whether the task is solved by typing records.
bool isTyped(const Task& task);
/// Whether it is solved by dragging an event.
bool isDragged(const Task& task);
/// Whether it may ask for the least or the greatest.
bool canBeBest(const Task& task, Task::Best best);

// All of these take a step that has a task.
bool keepsToTheRules(const LessonStep& step, const Scenario& attempt);
/// The one time that an attempt which keeps to the rules has chosen: the duration, the dragged event's time, or the
/// greatest timestamp typed. Nothing for a script or for any settings.
std::optional<Millis> chosenTime(const LessonStep& step, const Scenario& attempt);
/// The attempt with another time chosen. It is not validated.
Scenario withChosenTime(const LessonStep& step, Scenario attempt, Millis time);
/// Judges an attempt by running it. One that cannot run has missed the goal. Throws Cancelled.
Judgement judge(const LessonStep& step, const Scenario& attempt, const std::stop_token& stop = {});

/// Whether a figure's value is the one wanted, or within the bound.
bool meets(const QString& found, const QString& wanted);
/// Gives the step's task the narrowest `change` that allows its solution, unless the one that it has does.
/// If none does, it gets the widest.
void fitTaskToSolution(LessonStep& step);

/// What happened, for the student: "One event is still dropped." Empty if nothing was tried.
QString judgementText(const Task& task, const Judgement& judgement);

} // namespace wmlab
