#include "core/engine/summary.h"

namespace wmlab {
namespace {

std::optional<double> meanWait(const Run& run) {
    if (run.settings().op.kind == OperatorKind::Timer)
        return std::nullopt;
    long double total = 0;
    std::size_t count = 0;
    Millis end = kMinWatermark;
    std::optional<std::size_t> reached;
    for (std::size_t index = 0; index < run.op.results.size(); ++index) {
        const Result& result = run.op.results[index];
        const Window& window = run.op.windows[result.window];
        if (window.firstFiring != index)
            continue;
        // Ends mostly rise, and the event that reached the last one often reaches this one too.
        const bool stillFirst = reached && window.end >= end && run.timestampOf(*reached) >= window.end;
        if (window.end != end && !stillFirst)
            reached = run.firstReaching(window.end);
        end = window.end;
        if (reached && *reached < result.records) {
            total += static_cast<long double>(saturatedDifference(result.at, run.input().at()[*reached]));
            ++count;
        }
    }
    return count == 0 ? std::nullopt : std::optional(static_cast<double>(total / static_cast<long double>(count)));
}

} // namespace

Tally tallyAt(const Run& run, Millis at) {
    const OperatorHistory& op = run.op;
    const std::size_t records = run.input().rowsUpTo(at);
    const auto isTaken = [records](std::uint32_t row) { return row < records; };
    const std::size_t results = countUpTo(op.results, at);
    const Result last = results == 0 ? Result{} : op.results[results - 1];
    const std::size_t windows =
        op.windows.partitionPoint([&](const Window& window) { return isTaken(window.firstRecord); });
    return {records,
            run.input().eventsAmong(records),
            op.late.partitionPoint(isTaken),
            last.firings,
            windows,
            windows - last.firstFirings - op.absorbedBy.partitionPoint(isTaken)};
}

Summary summarize(const Run& run) {
    const Tally tally = tallyAt(run, run.scenario.until());
    // Arrivals never fall, so under ingestion time nothing is out of order.
    const bool inOrder = run.settings().time == TimeCharacteristic::Ingestion;
    return {.events = tally.events,
            .outOfOrder = inOrder ? 0 : run.input().outOfOrder(),
            .maxLag = inOrder ? 0 : run.input().maxDisorder(),
            .behind = run.op.behind,
            .late = tally.late,
            .fired = tally.fired,
            .open = tally.open,
            .meanWait = meanWait(run),
            .watermark = run.watermarkAt(run.scenario.until())};
}

} // namespace wmlab
