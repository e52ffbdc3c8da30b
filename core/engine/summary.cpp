#include "core/engine/summary.h"

#include "core/base/parallel.h"
#include "core/engine/history/history_cursor.h"
#include "core/engine/history/window_end_finder.h"

namespace wmlab {
namespace {

struct Waits {
    long double total = 0;
    std::size_t count = 0;

    void add(Millis from, Millis to) {
        total += static_cast<long double>(saturatedDifference(to, from));
        ++count;
    }
    std::optional<double> mean() const {
        return count == 0 ? std::nullopt : std::optional(static_cast<double>(total / static_cast<long double>(count)));
    }
};

/// A later stage's results wait for the same thing as the first's: an event that the job reads.
void addWaits(const Run& run, Waits& waits, Waits& robustWaits) {
    const Column<Millis>& arrivals = run.reading().log().at();
    const StageHistory& history = run.history();
    const bool timers = setsTimers(run.stage());
    for (std::size_t index = 0; index < history.join.matches.size(); ++index) {
        const Match& pair = history.join.matches[index];
        robustWaits.add(run.input().at()[pair.right == kNone ? pair.left : std::max(pair.left, pair.right)],
                        run.timeOf({Item::Kind::Match, index}));
    }
    WindowEndFinder passing(run);
    for (std::size_t index = 0; index < history.results.size(); ++index) {
        const Result& result = history.results[index];
        const Window& window = history.windows[result.window];
        if (window.firstFiring != index)
            continue;
        const auto add = [&](Waits& sum, std::optional<std::size_t> row) {
            if (row && (run.stageIndex() == 0 ? *row < result.records : arrivals[*row] <= result.at))
                sum.add(arrivals[*row], result.at);
        };
        if (timers) {
            robustWaits.add(run.openedAt(result.window), result.at);
        } else {
            add(waits, passing.first(window.end));
            add(robustWaits, passing.firstTrusted(window.end));
        }
    }
}

std::size_t countBehind(const Run& run) {
    const Column<WatermarkStep>& steps = run.steps();
    std::atomic<std::size_t> behind = 0;
    parallelFor((run.input().size() + kChunkRows - 1) / kChunkRows, [&](std::size_t chunk) {
        const std::size_t end = std::min(run.input().size(), (chunk + 1) * kChunkRows);
        const bool allEvents = run.input().eventCount() == run.input().size();
        std::size_t count = 0;
        for (std::size_t row = chunk * kChunkRows, taken = 0; row < end;) {
            taken = steps.partitionPointNear([row](const WatermarkStep& step) { return step.records <= row; }, taken);
            const Millis watermark = taken == 0 ? kMinWatermark : steps[taken - 1].watermark;
            const std::size_t next = taken < steps.size() ? std::min<std::size_t>(end, steps[taken].records) : end;
            for (const Millis timestamp : run.timestamps().span(row, next)) {
                count +=
                    timestamp <= watermark && (allEvents || run.input().route()[row].kind == RecordKind::Event) ? 1 : 0;
                ++row;
            }
        }
        behind += count;
    });
    return behind;
}

/// Sums up the stages from `first` up to, but not including, `last`.
Summary summarize(const Run& run, std::size_t first, std::size_t last) {
    const Run head = run.atStage(first);
    const EventLog& input = head.input();
    // Arrivals never fall, so under ingestion time nothing is out of order.
    const bool inOrder = first == 0 && run.settings().time == TimeCharacteristic::Ingestion;
    Summary summary{.events = input.eventCount(),
                    .outOfOrder = inOrder ? 0 : input.outOfOrder(),
                    .maxLag = inOrder ? 0 : input.maxDisorder(),
                    .watermark = run.watermarkAt(run.scenario().until())};
    Waits waits;
    Waits robustWaits;
    for (std::size_t index = first; index < last; ++index) {
        const Run stage = run.atStage(index);
        const StageCounts tally = countsAt(stage, run.scenario().until());
        summary.behind += countBehind(stage);
        summary.late += tally.late;
        summary.fired += tally.fired;
        summary.open += tally.open;
        summary.peakState += stage.history().peak.held;
        addWaits(stage, waits, robustWaits);
    }
    if (first == 0) {
        summary.readAgain = run.reading().readAgainCount();
        summary.unread = run.reading().unreadCount();
        if (const std::optional<Millis> at = run.reading().caughtUpAt())
            summary.catchUp = saturatedDifference(*at, run.settings().start);
    }
    summary.meanWait = waits.mean();
    summary.robustWait = robustWaits.mean();
    return summary;
}

} // namespace

StageCounts countsAt(const Run& run, Millis at) {
    const StageHistory& history = run.history();
    const std::size_t records = run.input().rowsUpTo(at);
    const auto isTaken = [records](std::uint32_t row) { return row < records; };
    if (isJoin(run.stage())) {
        const std::size_t events = run.input().eventsAmong(records);
        const std::size_t departures = countUpTo(history.join.removedRows, at);
        const std::size_t held = events - (departures == 0 ? 0 : history.join.removedRows[departures - 1].total);
        return {.records = records,
                .events = events,
                .late = history.late.partitionPoint(isTaken),
                .fired = HistoryCursor::after(run, at).results,
                .open = held,
                .held = held};
    }
    const std::size_t results = countUpTo(history.results, at);
    const Result last = results == 0 ? Result{} : history.results[results - 1];
    const std::size_t windows = run.windowsUpTo(at);
    const std::size_t absorbed = history.absorbedBy.partitionPoint(isTaken);
    return {records,
            run.input().eventsAmong(records),
            history.late.partitionPoint(isTaken),
            last.firings,
            windows,
            windows - last.settled - absorbed,
            windows - last.closings - absorbed - history.firedAbsorbedBy.partitionPoint(isTaken)};
}

Summary summarize(const Run& run) {
    return summarize(run, 0, run.stageCount());
}

Summary summarizeStage(const Run& run) {
    return summarize(run, run.stageIndex(), run.stageIndex() + 1);
}

} // namespace wmlab
