#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/problems/stall.h"

namespace wmlab {
namespace {

void findMaskedStalls(Diagnosis& diagnosis, const Run& corrected) {
    for (const Finding& hold : findHolds(corrected, diagnosis.survey, diagnosis.stop)) {
        const bool isSilence = std::holds_alternative<facts::SilentPartitions>(hold.facts) ||
                               std::holds_alternative<facts::SilentStream>(hold.facts);
        if (isSilence && std::ranges::count(diagnosis.findings, hold.cause, &Finding::cause) == 0)
            diagnosis.findings.push_back({.cause = hold.cause, .facts = hold.facts, .at = hold.at, .isMasked = true});
    }
}

bool explainsNoResults(const Finding& finding, facts::NoResults::Reason reason) {
    using enum facts::NoResults::Reason;
    const bool isAboutClocks = finding.cause == Cause::FutureTimestamp || finding.cause == Cause::ZoneShift ||
                               finding.cause == Cause::SecondsAsMillis;
    return (reason == Unknown || reason == SidesApart || reason == Dropped) && (isAboutClocks || finding.overdue > 0);
}

/// Missing results are reported by themselves only if no other finding is their cause.
void addNoResults(Diagnosis& diagnosis) {
    const std::optional<Finding> missing = findNoResults(diagnosis);
    if (!missing || std::ranges::any_of(diagnosis.findings, &Finding::stalls))
        return;
    for (Finding& finding : diagnosis.findings) {
        if (explainsNoResults(finding, std::get<facts::NoResults>(missing->facts).reason)) {
            finding.stalls = true;
            return;
        }
    }
    diagnosis.findings.push_back(*missing);
}

Diagnosis withCauses(const Run& run, const std::stop_token& stop) {
    Diagnosis diagnosis(run, stop);
    std::vector<Finding>& findings = diagnosis.findings;
    if (diagnosis.before.events == 0) {
        findUnreadEvents(diagnosis);
    } else if (findWrongUnit(diagnosis)) {
        // In the wrong unit every duration is a thousand times off, and advice on them would mislead.
        findings.front().stalls =
            findNoResults(diagnosis) || !findStalls(diagnosis.run, diagnosis.survey, stop).empty();
        findUnreadEvents(diagnosis);
    } else {
        findDayOffset(diagnosis);
        const std::optional<Run> corrected = findWrongClocks(diagnosis);
        if (corrected) {
            findDrops(diagnosis, *corrected);
            findMissedPairs(diagnosis, *corrected);
        }
        findFlinkBugs(diagnosis);
        for (Finding& finding : findHolds(diagnosis.run, diagnosis.survey, stop)) {
            // A shifted stream is behind the others, or they are behind it, and that has been said.
            const auto shift = std::ranges::find(findings, Cause::ZoneShift, &Finding::cause);
            if (shift == findings.end() || !std::holds_alternative<facts::StreamBehind>(finding.facts))
                findings.push_back(std::move(finding));
            else if (finding.stalls)
                shift->stalls = true;
        }
        if (corrected && !diagnosis.survey.clocks.outliers.empty())
            findMaskedStalls(diagnosis, *corrected);
        findAlignmentStall(diagnosis);
        findStateGrowth(diagnosis);
        findRestartRepeats(diagnosis);
        if (std::ranges::count(findings, Cause::AlignmentStall, &Finding::cause) == 0)
            findUnreadEvents(diagnosis);
        addNoResults(diagnosis);
    }
    std::ranges::stable_sort(findings, {}, [](const Finding& each) { return std::pair(-each.harm, each.cause); });
    return diagnosis;
}

} // namespace

Diagnosis::Diagnosis(const Run& examined, const std::stop_token& token)
    : run(examined.atStage(0)), settings(run.settings()), stop(token), before(summarize(run)), survey(run, token),
      maxWait(maxWaitFor(run.stage())) {}

std::optional<Summary> Diagnosis::tryFigures(const Settings& changed) {
    for (const auto& [tried, figures] : m_tried) {
        if (tried == changed)
            return figures;
    }
    const std::optional<Run> other = tryRun(changed);
    return m_tried.emplace_back(changed, other ? std::optional(summarize(*other)) : std::nullopt).second;
}

void Diagnosis::report(Cause cause, Facts facts, std::size_t harm, std::size_t row) {
    findings.push_back(
        {cause, std::move(facts), static_cast<double>(harm), run.input().at()[row], {Item::Kind::Record, row}});
}

QString causeName(Cause cause) {
    constexpr std::array kNames{"silent-partition",  "unused-reader",       "other-stream",    "dealt-rows",
                                "all-quiet",         "no-watermarks",       "long-interval",   "future-timestamp",
                                "seconds-as-millis", "overtaken-partition", "idle-too-soon",   "delay-too-small",
                                "day-offset",        "late-tail",           "zone-shift",      "backlog",
                                "late-result",       "missed-pairs",        "flink-bug",       "state-growth",
                                "alignment-stall",   "idle-backlog",        "restart-repeats", "late-partition",
                                "input-ended",       "no-results",          "unread-events"};
    static_assert(kNames.size() == static_cast<std::size_t>(Cause::UnreadEvents) + 1);
    return kNames[static_cast<std::size_t>(cause)];
}

bool isAtTheSources(const Finding& finding) {
    constexpr std::array kCauses{Cause::SilentPartition, Cause::UnusedReader, Cause::OtherStream,
                                 Cause::RebalancedRows,  Cause::AllQuiet,     Cause::NoWatermarks,
                                 Cause::AlignmentStall};
    return std::ranges::count(kCauses, finding.cause) > 0 || (finding.stalls && finding.cause != Cause::NoResults);
}

std::vector<Finding> findCauses(const Run& run, const std::stop_token& stop) {
    return withCauses(run, stop).findings;
}

std::vector<Finding> diagnose(const Run& run, const std::stop_token& stop) {
    Diagnosis diagnosis = withCauses(run, stop);
    proveFixes(diagnosis);
    return std::move(diagnosis.findings);
}

} // namespace wmlab
