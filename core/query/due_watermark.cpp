#include "core/query/due_watermark.h"

#include "core/engine/run_error.h"
#include "core/engine/sources.h"

namespace wmlab {

std::optional<InputStep> dueWatermark(const Run& run, Millis at, const std::stop_token& stop) {
    constexpr std::size_t kMostRecords = 200'000;
    const Settings& settings = run.settings();
    const std::size_t records = run.input().rowsUpTo(at);
    if (settings.interval == 0 || records == 0 || records > kMostRecords || run.watermarkAt(at) == kMaxWatermark)
        return std::nullopt;
    const Millis tick = settings.firstTickAfter(at);
    if (run.input().at()[records - 1] < tick - settings.interval)
        return std::nullopt;
    try {
        Sources sources(settings);
        sources.take(run.scenario, records, stop);
        sources.advanceTo(tick, stop);
        const Column<InputStep>& steps = sources.history().steps;
        return !steps.empty() && steps.back().watermark > run.watermarkAt(at) ? std::optional(steps.back())
                                                                              : std::nullopt;
    } catch (const RunError&) {
        // A script that fails on that tick sends nothing. The run says so when it gets there.
        return std::nullopt;
    }
}

} // namespace wmlab
