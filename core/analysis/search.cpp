#include "core/analysis/search.h"

#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/formats/validation.h"
#include "core/text/input_error.h"

namespace wmlab {

std::size_t affordableRuns(const Run& run) {
    // In tens of nanoseconds, which is about what a record takes.
    constexpr double kBudget = 30e6;
    constexpr double kRun = 5000;
    constexpr double kWindow = 10;
    constexpr double kScriptCall = 30;
    constexpr double kGenerator = 100;

    const Settings& settings = run.settings();
    const double ticks = settings.interval == 0
                             ? 0
                             : static_cast<double>(saturatedDifference(run.scenario().until(), settings.start)) /
                                   static_cast<double>(settings.interval);
    double work = kRun;
    bool scripted = false;
    for (const Stream& stream : settings.streams) {
        const bool isScript = stream.strategy.kind == StrategyKind::Script;
        work += (stream.partitions + stream.readerCount()) * (kGenerator + (isScript ? ticks * kScriptCall : 0));
        scripted = scripted || isScript;
    }
    work += run.reading().isScheduled() ? 4 * static_cast<double>(run.reading().log().size()) : 0;
    work += scripted ? kScriptCall * static_cast<double>(run.scenario().input.size()) : 0;
    for (std::size_t index = 0; index < run.stageCount(); ++index) {
        const Run stage = run.atStage(index);
        const std::optional<WindowGrid> grid = gridOf(stage.stage());
        work += static_cast<double>(stage.input().size()) * static_cast<double>(grid ? grid->depth() + 1
                                                                                : isJoin(stage.stage()) ? 8
                                                                                                        : 2) +
                kWindow * static_cast<double>(stage.history().windows.size());
    }
    return static_cast<std::size_t>(kBudget / work);
}

std::optional<Run> tryRerun(const Run& run, const Settings& changed, const std::stop_token& stop) {
    try {
        validate({changed, run.scenario().input, run.scenario().origin});
        return rerun(run, changed, stop);
    } catch (const InputError&) {
        return std::nullopt;
    } catch (const RunError&) {
        return std::nullopt;
    }
}

} // namespace wmlab
