#include "core/lessons/task.h"

#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/io/input_error.h"
#include "core/io/validation.h"
#include "core/lessons/durations.h"
#include "core/lessons/figures.h"

namespace wmlab {
namespace {

/// The log with no timestamp above `most` from row `first` on.
EventLog capped(const EventLog& log, std::size_t first, Millis most) {
    EventLog result;
    for (std::size_t row = 0; row < log.size(); ++row) {
        Record record = log[row];
        record.key = record.isEvent() ? result.intern(log.keyName(row)) : 0;
        record.ts = row < first ? record.ts : std::min(record.ts, most);
        result.append(record);
    }
    return result;
}

bool onlyAdds(RecordKind kind, const EventLog& start, const EventLog& attempt) {
    if (attempt.size() < start.size())
        return false;
    for (std::size_t row = 0; row < attempt.size(); ++row) {
        if (row < start.size() ? attempt[row] != start[row] : attempt[row].route.kind != kind)
            return false;
    }
    return true;
}

bool keepsToTheRules(const Task& task, const Scenario& start, const Scenario& attempt) {
    Settings allowed = start.settings;
    if (isTyped(task)) {
        allowed.until = attempt.settings.until;
        return allowed == attempt.settings &&
               onlyAdds(task.change == "events" ? RecordKind::Event : RecordKind::Watermark, start.input,
                        attempt.input);
    }
    if (task.change == "settings") {
        allowed = attempt.settings;
    } else if (task.change == "script") {
        for (std::size_t index = 0; index < std::min(allowed.streams.size(), attempt.settings.streams.size()); ++index)
            allowed.streams[index].strategy.script = attempt.settings.streams[index].strategy.script;
    } else {
        allowed = withDuration(allowed, task.change, durationOf(attempt.settings, task.change));
    }
    return allowed == attempt.settings && start.input == attempt.input;
}

bool meetsGoal(const Task& task, const Scenario& scenario, const std::stop_token& stop) {
    try {
        validate(scenario);
        const Run run = simulate(scenario, stop);
        const Figures figures(run, scenario.until());
        for (auto goal = task.goal.begin(); goal != task.goal.end(); ++goal) {
            if (figures.value(goal.key()) != goal.value())
                return false;
        }
        return true;
    } catch (const InputError&) {
        // A duration out of its range, or a goal about a window that this run does not have.
        return false;
    } catch (const RunError&) {
        return false;
    }
}

/// The attempt, one millisecond better.
Scenario bettered(const Task& task, const Scenario& start, Scenario attempt) {
    if (!isTyped(task)) {
        const Millis value = durationOf(attempt.settings, task.change) + (task.best == Task::Best::Least ? -1 : 1);
        attempt.settings = withDuration(attempt.settings, task.change, value);
        return attempt;
    }
    Millis greatest = kMinWatermark + 1;
    for (std::size_t row = start.input.size(); row < attempt.input.size(); ++row)
        greatest = std::max(greatest, attempt.input.ts()[row]);
    attempt.input = capped(attempt.input, start.input.size(), greatest - 1);
    return attempt;
}

} // namespace

QStringList taskChanges() {
    return durationNames() + QStringList{"script", "settings", "events", "watermarks"};
}

bool isTyped(const Task& task) {
    return task.change == "events" || task.change == "watermarks";
}

TaskState judge(const Task& task, const Scenario& start, const Scenario& attempt, const std::stop_token& stop) {
    if (attempt == start)
        return TaskState::Untried;
    if (!keepsToTheRules(task, start, attempt))
        return TaskState::OtherChange;
    if (!meetsGoal(task, attempt, stop))
        return TaskState::GoalMissed;
    const bool canBeBettered = task.best != Task::Best::Any && meetsGoal(task, bettered(task, start, attempt), stop);
    return canBeBettered ? TaskState::NotBest : TaskState::Solved;
}

} // namespace wmlab
