#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/explain/waiting.h"
#include "core/query/joins.h"

namespace wmlab {
namespace {

/// A lost watermark matters only if a result was waiting for it. Checking that is slow, so only the last few are tried.
void findLostWatermark(Diagnosis& diagnosis) {
    constexpr std::size_t kLooks = 16;
    const Column<WatermarkStep>& lost = diagnosis.run.source().lost;
    for (std::size_t back = 1; back <= std::min(lost.size(), kLooks); ++back) {
        const WatermarkStep& step = lost[lost.size() - back];
        for (std::size_t stage = isJoin(diagnosis.run.stage()) ? 1 : 0; stage < diagnosis.run.stageCount(); ++stage) {
            const Run run = diagnosis.run.atStage(stage);
            if (const std::optional<Waiting> waiting = firstWaiting(run, step.at);
                waiting && waiting->needsOfSources <= step.watermark) {
                const double events = run.history().windows[waiting->item.index].count;
                diagnosis.findings.push_back(
                    {Cause::FlinkBug, facts::LostWatermark{step.watermark}, events, step.at, waiting->item, stage});
                return;
            }
        }
    }
}

void findUnflushedRows(Diagnosis& diagnosis, const Run& run) {
    facts::UnflushedRows found{};
    std::size_t rows = 0;
    const Result* first = nullptr;
    for (std::size_t index = 0; run.stage().offset != 0 && index < run.history().results.size(); ++index) {
        const Result& result = run.history().results[index];
        if (const std::size_t missed = rowsMissedBy(run, result); missed > 0) {
            ++(result.fires ? found.shortResults : found.lostResults);
            rows += missed;
            first = first != nullptr ? first : &result;
        }
    }
    if (first == nullptr)
        return;
    diagnosis.findings.push_back({Cause::FlinkBug,
                                  found,
                                  static_cast<double>(std::min(rows, run.input().size())),
                                  first->at,
                                  {Item::Kind::Window, first->window},
                                  run.stageIndex()});
    diagnosis.findings.back().breaksJob = true;
}

void findRefiredWindows(Diagnosis& diagnosis, const Run& run) {
    const StageHistory& history = run.history();
    if (run.settings().api != Api::Sql || run.settings().flink != FlinkVersion::V1_20 || history.laterAttempts.empty())
        return;
    std::size_t results = 0;
    std::size_t first = 0;
    for (std::size_t index = history.windows.size(); index-- > history.laterAttempts.front().firstWindow;) {
        const Window& window = history.windows[index];
        const WatermarkStep& restart =
            run.steps()[history.laterAttempts[run.attemptOfWindow(index) - 1].failureStep + 1];
        if (window.firstFiring != kNone && window.end - 1 <= restart.watermark) {
            ++results;
            first = index;
        }
    }
    if (results > 0)
        diagnosis.findings.push_back({Cause::FlinkBug,
                                      facts::RefiredWindows{results},
                                      static_cast<double>(results),
                                      run.firedAt(history.windows[first]),
                                      {Item::Kind::Window, first},
                                      run.stageIndex()});
}

void findWipedRows(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    const Column<JoinedRow>& rows = run.history().join.rows;
    std::optional<std::size_t> harmed;
    std::size_t wiped = 0;
    constexpr std::size_t kLooks = 64;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].exit == RowExit::Wiped && ++wiped <= kLooks && !harmed &&
            (mayGiveResultAt(run, row, kMaxWatermark) || counterpartsOf(run, row).missed))
            harmed = row;
    }
    if (!harmed)
        return;
    diagnosis.report(Cause::FlinkBug, facts::WipedRows{wiped}, wiped, *harmed);
    diagnosis.findings.back().breaksJob = true;
}

} // namespace

void findFlinkBugs(Diagnosis& diagnosis) {
    findLostWatermark(diagnosis);
    findWipedRows(diagnosis);
    for (std::size_t stage = 0; stage < diagnosis.run.stageCount(); ++stage) {
        findUnflushedRows(diagnosis, diagnosis.run.atStage(stage));
        findRefiredWindows(diagnosis, diagnosis.run.atStage(stage));
    }
}

} // namespace wmlab
