#include "core/analysis/advice/advice.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/query/joins.h"

namespace wmlab {
namespace {

/// A row's partners, as a count and a sum of their indexes.
struct Partners {
    std::uint32_t count = 0;
    std::uint32_t sum = 0;

    bool operator==(const Partners&) const = default;
};

/// The partners of each row of the input in `run`. It leaves out pairs that `actual` has not yet had the chance to
/// give.
std::vector<Partners> partnersIn(const Run& run, const Run& actual) {
    const bool waits = joinTypeOf(run.stage()).matchesOnWatermark();
    std::vector<Partners> rows(run.scenario().input.size());
    std::vector<bool> isSettled(rows.size());
    for (std::size_t row = 0; row < actual.input().size(); ++row)
        isSettled[actual.inputRowOf(row)] = !waits || actual.history().join.rows[row].exit != RowExit::Held;
    for (std::size_t index = 0; index < run.history().join.matches.size(); ++index) {
        const Match& pair = run.history().join.matches[index];
        if (pair.right == kNone || !isSettled[run.inputRowOf(pair.left)])
            continue;
        const auto left = static_cast<std::uint32_t>(run.inputRowOf(pair.left));
        const auto right = static_cast<std::uint32_t>(run.inputRowOf(pair.right));
        rows[left] = {rows[left].count + 1, rows[left].sum + right};
        rows[right] = {rows[right].count + 1, rows[right].sum + left};
    }
    return rows;
}

/// The join as it would be if no row were ever late.
std::optional<Run> withoutLateRows(const Run& run, const std::stop_token& stop) {
    Settings patient = withDelay(run.settings(), ampleDelay(run));
    patient.stages.resize(1);
    patient.finish = true;
    patient.alignment.reset();
    return tryRerun(run, patient, stop);
}

} // namespace

void findMissedPairs(Diagnosis& diagnosis, const Run& run) {
    // The other joins drop each row that comes too late.
    if (!isJoin(run.stage()) || run.settings().api != Api::Sql || run.stage().kind == StageKind::WindowJoin ||
        !run.settings().restarts.empty() || summarizeStage(run).behind == run.history().late.size())
        return;
    const std::optional<Run> ideal = withoutLateRows(run, diagnosis.stop);
    if (!ideal)
        return;
    const std::vector<Partners> given = partnersIn(run, run);
    const std::vector<Partners> due = partnersIn(*ideal, run);
    std::size_t pairs = 0;
    std::optional<std::size_t> first;
    std::vector<Millis> needs;
    for (std::size_t row = 0; row < run.input().size(); ++row) {
        const Partners& got = given[run.inputRowOf(row)];
        const Partners& owed = due[run.inputRowOf(row)];
        if (got == owed)
            continue;
        if (sideOf(run, row) == kLeft)
            pairs += std::max<std::size_t>(owed.count - std::min(owed.count, got.count), 1);
        if (const Millis behind = saturatedDifference(run.watermarkSeenBy(row), run.timestampOf(row)); behind >= 0) {
            needs.push_back(behind + 1);
            first = first || run.fateOf(row) == Fate::Dropped ? first : row;
        }
    }
    if (first)
        diagnosis.report(Cause::MissedPairs,
                         facts::MissedPairs{pairs, needs.size(), {quantile(needs, 0.9), quantile(needs, 1)}}, pairs,
                         *first);
}

} // namespace wmlab
