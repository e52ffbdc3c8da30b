#include "core/engine/history/stage_output.h"

#include "core/engine/operators/stage_type.h"

namespace wmlab {
namespace {

/// Appends in batches, because each call of append() also updates the log's summary of a block.
template <typename RecordAt>
void appendEach(EventLog& log, std::size_t first, std::size_t last, RecordAt recordAt) {
    std::vector<Record> batch;
    for (std::size_t index = first; index < last; ++index) {
        if (const std::optional<Record> record = recordAt(index))
            batch.push_back(*record);
        if (batch.size() == kBlockRows || index + 1 == last) {
            log.append(batch);
            batch.clear();
        }
    }
}

void appendFirings(const StageHistory& history, EventLog& output) {
    const std::size_t appended = output.size();
    const std::size_t first =
        history.results.partitionPoint([=](const Result& each) { return each.firings <= appended; });
    appendEach(output, first, history.results.size(), [&](std::size_t index) -> std::optional<Record> {
        const Result& result = history.results[index];
        const Window& window = history.windows[result.window];
        if (!result.fires)
            return std::nullopt;
        return Record{result.at, window.end - 1, result.sum, window.key, {0, 0, RecordKind::Event}};
    });
}

/// `emittedBefore` gives the number of records that the stage emitted before it forwarded a step.
template <typename EmittedBefore>
void appendSteps(const Column<WatermarkStep>& steps, Millis holdBack, Column<WatermarkStep>& output,
                 EmittedBefore emittedBefore) {
    for (std::size_t index = output.size(); index < steps.size(); ++index) {
        WatermarkStep step = steps[index];
        step.records = emittedBefore(index);
        // A watermark that is lost or does not advance is kept as a status step that changes nothing, so that steps
        // have the same indexes in every stage.
        const Millis last =
            output.empty() || step.cause == StepCause::Failure ? kMinWatermark : output.back().watermark;
        step.isStatus = !step.isPassedOn() || step.watermark - holdBack <= last;
        step.watermark = step.isStatus ? last : step.watermark - holdBack;
        output.push(step);
    }
}

} // namespace

Record recordOf(const Scenario& scenario, const StageInput& input, const Match& match) {
    const EventLog& log = input.records;
    const Stage& stage = scenario.settings.stages.front();
    const Column<Millis>& times = scenario.settings.time == TimeCharacteristic::Ingestion ? log.at() : log.ts();
    const bool hasRight = match.right != kNone;
    const Millis rightTime = times[hasRight ? match.right : match.left];
    return {.at = match.byWatermark != 0 ? input.steps[match.steps - 1].at : log.at()[match.records - 1],
            .ts = joinTypeOf(stage).matchTime(scenario.settings.api, stage, times[match.left], rightTime),
            .value = log.value()[match.left] + (hasRight ? log.value()[match.right] : 0),
            .key = log.key()[match.left],
            .route = {0, 0, RecordKind::Event}};
}

void restoreWatermarks(Column<WatermarkStep>& steps) {
    Millis saved = kMinWatermark;
    Millis restored = kMinWatermark;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        WatermarkStep& step = steps.edit(index);
        if (step.cause == StepCause::Failure)
            restored = kMinWatermark;
        if (step.cause == StepCause::Restart)
            restored = std::exchange(saved, kMinWatermark);
        step.watermark = std::max(step.watermark, restored);
        if (step.cause == StepCause::Checkpoint)
            saved = step.watermark == kMaxWatermark ? kMinWatermark : step.watermark;
    }
}

void appendStageOutput(const Scenario& scenario, std::size_t stage, const StageInput& input,
                       const StageHistory& history, StageInput& output) {
    const Column<Match>& matches = history.join.matches;
    const Column<Result>& results = history.results;
    const bool stageIsJoin = isJoin(scenario.settings.stages[stage]);
    if (stageIsJoin)
        appendEach(output.records, output.records.size(), matches.size(),
                   [&](std::size_t index) { return recordOf(scenario, input, matches[index]); });
    else
        appendFirings(history, output.records);

    std::size_t before = 0;
    const Millis holdBack = holdBackOf(scenario.settings.api, scenario.settings.stages[stage]);
    appendSteps(input.steps, holdBack, output.steps, [&](std::size_t step) {
        const auto precedes = [step](std::size_t steps, bool byWatermark) {
            return steps <= step || (steps == step + 1 && byWatermark);
        };
        if (stageIsJoin) {
            before = matches.partitionPointNear(
                [&](const Match& match) { return precedes(match.steps, match.byWatermark != 0); }, before);
            return static_cast<std::uint32_t>(before);
        }
        before = results.partitionPointNear(
            [&](const Result& result) { return precedes(result.steps, result.cause == ResultCause::Watermark); },
            before);
        return before == 0 ? 0 : results[before - 1].firings;
    });
}

} // namespace wmlab
