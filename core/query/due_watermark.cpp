#include "core/query/due_watermark.h"

#include "core/engine/run_error.h"
#include "core/engine/simulator.h"

namespace wmlab {

std::optional<WatermarkStep> dueWatermark(const Run& run, Millis at, const std::stop_token& stop) {
    constexpr std::size_t kMostRecords = 200'000;
    const Settings& settings = run.settings();
    const EventLog& input = run.scenario().input;
    const std::size_t records = input.rowsUpTo(at);
    if (settings.interval == 0 || records == 0 || records > kMostRecords || run.watermarkAt(at) == kMaxWatermark)
        return std::nullopt;
    const Millis tick = settings.nextPeriodicEmitAfter(at);
    if (input.at()[records - 1] < tick - settings.interval)
        return std::nullopt;
    Scenario waited{settings, input};
    waited.input.truncate(records);
    waited.settings.until = tick;
    waited.settings.finish = false;
    try {
        const Column<WatermarkStep> steps = Simulator(run).sources(waited, stop).steps;
        return !steps.empty() && steps.back().watermark > run.watermarkAt(at) ? std::optional(steps.back())
                                                                              : std::nullopt;
    } catch (const RunError&) {
        // A script that fails on that tick sends nothing. The run says so when it gets there.
        return std::nullopt;
    }
}

} // namespace wmlab
