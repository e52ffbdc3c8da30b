#pragma once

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

/// The values of Task::change: each duration's name, `script`, `settings`, `events` and `watermarks`.
QStringList taskChanges();
/// Whether the task is solved by typing records.
bool isTyped(const Task& task);

/// Judges a valid `attempt` by running it. One whose script fails has missed the goal. Throws Cancelled.
TaskState judge(const Task& task, const Scenario& start, const Scenario& attempt, const std::stop_token& stop = {});

} // namespace wmlab
