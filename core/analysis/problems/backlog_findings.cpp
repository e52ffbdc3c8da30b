#include "core/analysis/diagnosis/diagnosis.h"
#include "core/model/backlog.h"

namespace wmlab {
namespace {

/// One or two old events in a row may be stragglers.
constexpr std::size_t kOldInARow = 3;

struct Front {
    Millis reached = kMinWatermark;
    /// The greatest timestamp of its next few events, and how many those are.
    Millis next = kMinWatermark;
    std::size_t following = 0;
};

/// How far each generator had got after that many rows. Wrong clocks do not count.
std::vector<Front> frontsAfter(const Diagnosis& diagnosis, std::size_t rows) {
    const Run& run = diagnosis.run;
    const std::vector<Outlier>& outliers = diagnosis.survey.clocks.outliers;
    std::vector<Front> fronts(diagnosis.survey.generators.size());
    auto outlier = outliers.begin();
    for (std::size_t row = 0; row < run.input().size(); ++row) {
        if (outlier != outliers.end() && outlier->row == row) {
            ++outlier;
        } else if (run.input().route()[row].kind == RecordKind::Event) {
            Front& front = fronts[diagnosis.survey.generators.indexOf(run, row)];
            if (row < rows)
                front.reached = std::max(front.reached, run.timestampOf(row));
            else if (front.following++ < kOldInARow)
                front.next = std::max(front.next, run.timestampOf(row));
        }
    }
    return fronts;
}

/// An input has drifted if even what it had yet to give was several windows behind. One that is only silent has not.
void measureDrift(const Diagnosis& diagnosis, Millis at, facts::StateGrowth& found) {
    const std::vector<Front> fronts = frontsAfter(diagnosis, diagnosis.run.input().rowsUpTo(at));
    const auto ahead = static_cast<std::size_t>(std::ranges::max_element(fronts, {}, &Front::reached) - fronts.begin());
    for (std::size_t index = 0; index < fronts.size(); ++index) {
        const Front& front = fronts[index];
        const Millis drift = saturatedDifference(fronts[ahead].reached, std::max(front.reached, front.next));
        if (front.following >= (diagnosis.run.reading().isScheduled() ? 1 : kOldInARow) &&
            drift > std::max(found.drift, 5 * diagnosis.maxWait)) {
            found.drift = drift;
            found.lanes = {diagnosis.survey.generators[ahead], diagnosis.survey.generators[index]};
        }
    }
}

std::optional<std::size_t> livePeakOf(Diagnosis& diagnosis) {
    if (!diagnosis.run.scenario().hasBacklog())
        return std::nullopt;
    Settings live = asLive(diagnosis.run.scenario());
    live.alignment.reset();
    live.restarts.clear();
    const std::optional<Summary> figures = diagnosis.tryFigures(live);
    return figures ? std::optional(figures->peakState) : std::nullopt;
}

/// Whether the job's alignment already cuts the peak of state as much as we would ask of a fix.
bool isHeldByAlignment(Diagnosis& diagnosis) {
    Settings free = diagnosis.settings;
    if (!std::exchange(free.alignment, std::nullopt))
        return false;
    const std::optional<Summary> figures = diagnosis.tryFigures(free);
    return figures && kStateCut * diagnosis.before.peakState <= figures->peakState;
}

bool isAboutHolds(const Finding& finding) {
    return finding.cause == Cause::SilentPartition || finding.cause == Cause::OtherStream ||
           finding.cause == Cause::Backlog;
}

} // namespace

void findAlignmentStall(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    if (!diagnosis.settings.alignment || diagnosis.before.unread == 0 || run.input().empty())
        return;
    const Millis end = run.scenario().until() - (diagnosis.settings.finish ? 1 : 0);
    facts::AlignmentStall found{.watermark = kMaxWatermark, .since = run.input().at().back()};
    for (const Lane& lane : lanesOf(run)) {
        const SourceState state = stateAt(statesOf(run.source(), lane), end);
        const SourceState reader = stateAt(statesOf(run.source(), {lane.stream, lane.reader}), end);
        const bool hasWaiting = waitingAt(run, lane, end) > 0;
        if (hasWaiting && !state.paused && state.hasReader())
            return;
        found.paused += hasWaiting && state.paused ? 1 : 0;
        // A reader that has sent no watermark reports none, and so pauses nobody.
        if (!state.idle && !reader.idle && reader.watermark != kMinWatermark && state.watermark < found.watermark) {
            found.holder = lane;
            found.watermark = state.watermark;
        }
    }
    // A pause shorter than two reports may only be the wait for the coordinator's next announcement.
    if (found.paused == 0 || found.watermark == kMaxWatermark ||
        saturatedDifference(end, found.since) / 2 <= diagnosis.settings.alignment->every + diagnosis.settings.interval)
        return;
    std::erase_if(diagnosis.findings,
                  [](const Finding& each) { return isAboutHolds(each) || each.cause == Cause::AllQuiet; });
    diagnosis.findings.push_back({.cause = Cause::AlignmentStall,
                                  .facts = found,
                                  .harm = static_cast<double>(diagnosis.before.unread),
                                  .at = end,
                                  .stalls = true});
}

void findStateGrowth(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    std::vector<Finding>& findings = diagnosis.findings;
    if (diagnosis.settings.time != TimeCharacteristic::Event || diagnosis.survey.generators.size() < 2 ||
        (!run.reading().isScheduled() && std::ranges::any_of(findings, isAboutHolds)))
        return;
    std::size_t fullest = 0;
    for (std::size_t stage = 1; stage < run.stageCount(); ++stage)
        fullest = run.atStage(stage).history().peak.held > run.atStage(fullest).history().peak.held ? stage : fullest;
    const Millis at = run.atStage(fullest).history().peak.at;
    facts::StateGrowth found{diagnosis.before.peakState};
    measureDrift(diagnosis, at, found);
    const bool isReadAtOnce = run.scenario().hasBacklog() && run.watermarkAt(at) == kMinWatermark &&
                              run.input().rowsUpTo(at) == run.input().size();
    if ((!found.lanes && !isReadAtOnce) || isHeldByAlignment(diagnosis))
        return;
    found.livePeak = livePeakOf(diagnosis);
    // A peak up to twice the live one is within any cluster's margin.
    if (found.livePeak && found.peak <= 2 * *found.livePeak) {
        found.livePeak.reset();
        // Records that all arrived together have no live run to go by.
        if (!found.lanes || run.scenario().input.at()[0] < run.scenario().input.at().back())
            return;
    }
    const bool stalls =
        std::ranges::any_of(findings, [](const Finding& each) { return each.cause == Cause::Backlog && each.stalls; });
    std::erase_if(findings, [](const Finding& each) { return each.cause == Cause::Backlog; });
    findings.push_back({Cause::StateGrowth,
                        found,
                        static_cast<double>(found.peak - found.livePeak.value_or(0)),
                        at,
                        {},
                        fullest,
                        0,
                        stalls});
}

} // namespace wmlab
