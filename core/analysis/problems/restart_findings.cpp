#include "core/analysis/diagnosis/diagnosis.h"

namespace wmlab {
namespace {

/// One result of the last stage: what a sink could tell it by, and its index in the history.
struct Given {
    std::tuple<KeyId, Millis, Millis, std::size_t, std::size_t> what;
    std::size_t index;

    auto operator<=>(const Given&) const = default;
};

std::vector<Given> resultsOf(const Run& run) {
    const StageHistory& history = run.history();
    std::vector<Given> all;
    for (std::size_t index = 0; index < history.results.size(); ++index) {
        const Result& result = history.results[index];
        if (const Window& window = history.windows[result.window]; result.fires)
            all.push_back(
                {{window.key, window.start, window.end, setsTimers(run.stage()) ? 0 : result.count, 0}, index});
    }
    for (std::size_t index = 0; index < history.join.matches.size(); ++index) {
        const Match& pair = history.join.matches[index];
        all.push_back(
            {{0, 0, 0, run.inputRowOf(pair.left), pair.right == kNone ? kNone : run.inputRowOf(pair.right)}, index});
    }
    std::ranges::sort(all);
    return all;
}

std::size_t lateEventsTaken(const Run& run) {
    std::vector<bool> wasDropped(run.scenario().input.size());
    const Column<std::uint32_t>& late = run.history().late;
    std::size_t taken = 0;
    for (std::size_t row = late.empty() ? run.input().size() : late[0], next = 0; row < run.input().size(); ++row) {
        const bool isDropped = next < late.size() && late[next] == row;
        next += isDropped ? 1 : 0;
        taken += wasDropped[run.inputRowOf(row)] && !isDropped ? 1 : 0;
        wasDropped[run.inputRowOf(row)] = isDropped;
    }
    return taken;
}

} // namespace

void findRestartRepeats(Diagnosis& diagnosis) {
    Settings steady = diagnosis.settings;
    if (std::exchange(steady.restarts, {}).empty())
        return;
    const std::optional<Run> other = diagnosis.tryRun(steady);
    if (!other)
        return;
    const Run last = diagnosis.run.atStage(diagnosis.run.stageCount() - 1);
    const std::vector<Given> due = resultsOf(other->atStage(last.stageIndex()));
    const std::vector<Given> given = resultsOf(last);
    facts::RestartRepeats found{.taken = lateEventsTaken(diagnosis.run)};
    Item first{isJoin(last.stage()) ? Item::Kind::Match : Item::Kind::Result, SIZE_MAX};
    for (auto next = due.begin(); const Given& each : given) {
        while (next != due.end() && next->what < each.what)
            ++next;
        if (next != due.end() && next->what == each.what) {
            ++next;
            continue;
        }
        ++(&each != given.data() && (&each - 1)->what == each.what ? found.repeated : found.changed);
        first.index = std::min(first.index, each.index);
    }
    if (const std::size_t harm = found.repeated + found.changed; harm > 0)
        diagnosis.findings.push_back(
            {Cause::RestartRepeats, found, static_cast<double>(harm), last.timeOf(first), first, last.stageIndex()});
}

} // namespace wmlab
