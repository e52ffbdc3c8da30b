#include "core/analysis/diagnosis.h"

#include "core/analysis/explanations.h"
#include "core/analysis/setting_changes.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/io/input_error.h"
#include "core/io/tr.h"
#include "core/io/validation.h"
#include "core/model/limits.h"

#include <cmath>

namespace wmlab {
namespace {

constexpr auto kRoundDurations = std::to_array<Millis>({1,
                                                        2,
                                                        5,
                                                        10,
                                                        20,
                                                        50,
                                                        100,
                                                        200,
                                                        500,
                                                        kSecond,
                                                        2 * kSecond,
                                                        5 * kSecond,
                                                        10 * kSecond,
                                                        20 * kSecond,
                                                        30 * kSecond,
                                                        kMinute,
                                                        2 * kMinute,
                                                        5 * kMinute,
                                                        10 * kMinute,
                                                        20 * kMinute,
                                                        30 * kMinute,
                                                        kHour,
                                                        2 * kHour,
                                                        6 * kHour,
                                                        12 * kHour,
                                                        kDay});

QString waitText(double wait) {
    return durationText(std::llround(std::min(wait, 0x1p62)));
}

/// Summary has no wait for timers, so the same timers are compared by when they ran.
bool runsTimersSooner(const Run& before, const Run& after) {
    if (!setsTimers(before.settings().stages.front()) ||
        before.history().results.size() != after.history().results.size())
        return false;
    double gained = 0;
    for (std::size_t index = 0; index < before.history().results.size(); ++index)
        gained += static_cast<double>(
            saturatedDifference(before.history().results[index].at, after.history().results[index].at));
    return gained > 0;
}

} // namespace

Diagnosis::Diagnosis(const Run& examined, const std::stop_token& token)
    : run(examined), settings(examined.settings()), stop(token), before(summarize(examined)), survey(examined, token),
      text(examined.scenario()), maxWait(maxWaitFor(settings.stages.front())) {}

std::optional<Run> Diagnosis::tryRun(const Settings& changed) const {
    try {
        validate({changed, run.input(), run.scenario().origin});
        return rerun(run, changed, stop);
    } catch (const InputError&) {
        return std::nullopt;
    } catch (const RunError&) {
        return std::nullopt;
    }
}

Fix Diagnosis::fixFor(const Run& fixed) const {
    const Summary after = summarize(fixed);
    QStringList gains;
    QStringList costs;
    if (after.late != before.late) {
        (after.late < before.late ? gains : costs)
            << Tr::tr("Dropped events go from %1 to %2.").arg(countText(before.late), countText(after.late));
    }
    if (after.fired != before.fired) {
        // With lateness, fewer firings may only mean fewer repeats.
        QStringList& side =
            after.fired > before.fired || (after.open <= before.open && !gains.isEmpty()) ? gains : costs;
        side << Tr::tr("Firings go from %1 to %2.").arg(countText(before.fired), countText(after.fired));
    }
    if (before.meanWait && after.meanWait && *before.meanWait != *after.meanWait) {
        (*after.meanWait < *before.meanWait ? gains : costs)
            << Tr::tr("The mean wait for a result goes from %1 to %2.")
                   .arg(waitText(*before.meanWait), waitText(*after.meanWait));
    }
    if (runsTimersSooner(run, fixed))
        gains << Tr::tr("Timers run sooner.");
    const SettingChanges changes = describeChanges(settings, fixed.settings());
    const bool helps = after.late < before.late || after.fired > before.fired || runsTimersSooner(run, fixed) ||
                       (before.meanWait && after.meanWait && *after.meanWait < *before.meanWait);
    return {changes.label, fixed.settings(), after, helps ? paragraph(gains) : QString(),
            paragraph(costs + changes.risks)};
}

std::optional<Fix> Diagnosis::bestFix(const std::vector<Settings>& candidates) const {
    std::optional<Fix> best;
    for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
        if (*candidate == settings || std::find(candidates.begin(), candidate, *candidate) != candidate)
            continue;
        const std::optional<Run> fixed = tryRun(*candidate);
        if (!fixed)
            continue;
        Fix fix = fixFor(*fixed);
        if (fix.gain.isEmpty())
            continue;
        if (fix.after.late <= before.late)
            return fix;
        if (!best)
            best = std::move(fix);
    }
    return best;
}

void Diagnosis::report(Finding finding) {
    bool aboutIdleness = finding.cause == Cause::IdleTooSoon || finding.cause == Cause::SilentPartition;
    if (finding.fix) {
        const SettingChanges changes = describeChanges(settings, finding.fix->settings);
        finding.code = changes.code;
        aboutIdleness = aboutIdleness || changes.idleness;
    }
    if (aboutIdleness && run.scenario().origin.arrivals != Arrivals::Given)
        finding.sentences << Tr::tr("This advice is weak: idleness depends on arrival times, and these were assumed.");
    for (QString& sentence : finding.sentences)
        sentence = capitalized(sentence);
    finding.title = capitalized(finding.title);
    findings.push_back(std::move(finding));
}

Millis roundedUp(Millis duration) {
    if (duration > kDay)
        return std::min((duration - 1) / kDay + 1, limits::kDuration / kDay) * kDay;
    return *std::ranges::lower_bound(kRoundDurations, duration);
}

Millis roundedDown(Millis duration) {
    if (duration > kDay)
        return std::min(duration, limits::kDuration) / kDay * kDay;
    return std::ranges::upper_bound(kRoundDurations, std::max<Millis>(duration, 1))[-1];
}

QString causeName(Cause cause) {
    constexpr std::array kNames{"silent-partition",  "unused-reader",       "other-stream",  "dealt-rows",
                                "all-quiet",         "no-watermarks",       "long-interval", "future-timestamp",
                                "seconds-as-millis", "overtaken-partition", "idle-too-soon", "delay-too-small",
                                "day-offset"};
    return kNames[static_cast<std::size_t>(cause)];
}

std::vector<Finding> diagnose(const Run& run, const std::stop_token& stop) {
    if (run.scenario().input.eventCount() == 0)
        return {};
    const Run first = run.atStage(0);
    Diagnosis diagnosis(first, stop);
    // In the wrong unit every duration is a thousand times off, and advice on them would mislead.
    const bool wrongUnit = findCalendarFaults(diagnosis);
    if (!wrongUnit && run.settings().time != TimeCharacteristic::Processing) {
        findDrops(diagnosis);
        findStalls(diagnosis);
    }
    std::ranges::sort(diagnosis.findings, {}, [](const Finding& each) { return std::pair(-each.harm, each.cause); });
    return std::move(diagnosis.findings);
}

} // namespace wmlab
