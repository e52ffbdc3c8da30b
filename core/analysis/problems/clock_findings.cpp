#include "core/analysis/diagnosis/diagnosis.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/text/time_text.h"

#include <map>
#include <set>

namespace wmlab {
namespace {

/// The years 1985 to 2286 in seconds. As milliseconds they are the first months of 1970.
constexpr bool looksLikeSeconds(Millis time) {
    return time >= 500'000'000 && time < 10'000'000'000;
}

/// The starts of windows that do not lie at midnight in the scenario's zone, with one window for each.
std::map<Millis, std::uint32_t> startsOffMidnight(const Run& run, const TimeText& text) {
    std::set<Millis> seen;
    std::map<Millis, std::uint32_t> starts;
    for (std::uint32_t index = 0; index < run.history().windows.size(); ++index) {
        const Millis start = run.history().windows[index].start;
        if (seen.insert(start).second && TimeText::isDate(start) && floorMod(start + text.utcOffset(start), kDay) != 0)
            starts.emplace(start, index);
    }
    return starts;
}

/// A watermark that the user's own code makes, a zone's offset away from the events that it came with.
bool findShiftedWatermark(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    for (std::size_t index = 0; index < diagnosis.survey.generators.size(); ++index) {
        const Lane& lane = diagnosis.survey.generators[index];
        const Traffic& traffic = diagnosis.survey.byGenerator[index];
        const Column<SourceState>& steps = statesOf(run.source(), lane);
        const std::size_t sent =
            steps.partitionPoint([](const SourceState& step) { return step.watermark < kMaxWatermark; });
        if (traffic.events == 0 || sent == 0 || steps[sent - 1].watermark == kMinWatermark)
            continue;
        // A built-in generator is where its own greatest timestamp puts it, even a wrong one.
        const Strategy& strategy = diagnosis.settings.streams[lane.stream].strategy;
        const SourceState& last = steps[sent - 1];
        const bool fromSource = last.records > 0 && run.input().route()[last.records - 1].kind == RecordKind::Watermark;
        if (!fromSource && (strategy.kind != StrategyKind::Script || !diagnosis.survey.clocks.outliers.empty()))
            continue;
        // A watermark that is behind because it stopped hours ago is not shifted.
        const Millis lead = saturatedDifference(
            last.watermark, traffic.maxTs - (fromSource ? 0 : strategy.effectiveDelay(run.settings().api)));
        const Millis offset =
            lead > 0 || saturatedDifference(traffic.tail.from, last.at) <= kMinute ? zoneOffsetNear(lead) : 0;
        if (offset != 0) {
            const std::size_t dropped = run.history().late.size();
            diagnosis.report(Cause::ZoneShift, facts::ZoneShift{lane.stream, offset, true, dropped},
                             2 * diagnosis.before.events, dropped > 0 ? run.history().late[0] : traffic.lastRow);
            return true;
        }
    }
    return false;
}

std::optional<Run> withOutliersCorrected(const Diagnosis& diagnosis) {
    Scenario corrected = diagnosis.run.scenario();
    RecordEdit edit;
    for (const Outlier& outlier : diagnosis.survey.clocks.inputOutliers) {
        edit.removed.push_back(outlier.row);
        edit.inserted.emplace_back(outlier.row, corrected.input[outlier.row]).second.ts = outlier.plausible;
    }
    corrected.input.apply(edit);
    try {
        return Simulator(diagnosis.run).run(corrected, diagnosis.stop);
    } catch (const RunError&) {
        return std::nullopt;
    }
}

} // namespace

bool findWrongUnit(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    const EventLog& log = run.input();
    const Traffic& all = diagnosis.survey.all;
    if (diagnosis.settings.time != TimeCharacteristic::Event)
        return false;
    const Millis moved = saturatedDifference(all.maxTs, all.minTs);
    const Millis elapsed = saturatedDifference(log.at()[all.lastRow], log.at()[0]);
    const bool clockIsReal = run.scenario().origin.arrivals != Arrivals::Paced;
    const bool keepsUpAsMillis = clockIsReal && moved >= elapsed / 2 && log.at()[0] / 100 < all.minTs;
    const bool allSeconds = looksLikeSeconds(all.minTs) && looksLikeSeconds(all.maxTs) && !keepsUpAsMillis &&
                            run.scenario().origin.unit != TimeUnit::Seconds;
    // Small numbers give no date away, but they crawl at a thousandth of the clock's pace.
    const bool crawls = clockIsReal && all.events >= 10 && all.minTs >= 0 && all.maxTs < 10'000'000'000 && moved > 0 &&
                        elapsed / moved >= 500 && elapsed / moved <= 2000 &&
                        (run.history().results.empty() || run.history().results[0].at == run.scenario().until());
    // One producer among several may be wrong: its times are a thousandth of the others'.
    const bool mixed = looksLikeSeconds(all.minTs) && all.maxTs / all.minTs >= 900 && all.maxTs / all.minTs <= 1100;
    if (!allSeconds && !crawls && !mixed)
        return false;

    std::size_t count = 0;
    std::size_t first = 0;
    for (std::size_t row = 0; row < log.size(); ++row) {
        if (log.route()[row].kind == RecordKind::Event && log.ts()[row] < 10'000'000'000)
            first = count++ == 0 ? row : first;
    }
    diagnosis.report(Cause::SecondsAsMillis, facts::SecondsAsMillis{count, mixed, moved}, 2 * count, first);
    // Where only some producers are wrong, their events are dropped and counted.
    diagnosis.findings.back().breaksJob = !mixed;
    return !mixed || count >= diagnosis.before.late;
}

void findDayOffset(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    const std::optional<WindowGrid> grid = gridOf(run.stage());
    if (!grid || grid->size % kDay != 0 || grid->slide % kDay != 0)
        return;
    const TimeText text(run.scenario());
    const std::map<Millis, std::uint32_t> wrong = startsOffMidnight(run, text);
    if (wrong.empty())
        return;
    const auto [start, index] = *wrong.begin();
    const Window& window = run.history().windows[index];
    facts::DayOffset found{start, std::nullopt};
    // Near a change of daylight saving time, the right offset may be that of the day before or after.
    std::set<Millis> tried;
    for (const Millis near : {run.windowTimeOf(window.firstRecord), start, start - kDay, start + kDay}) {
        Settings shifted = diagnosis.settings;
        const Millis offset = (run.stage().offset / kDay * kDay - text.utcOffset(near)) % grid->slide;
        shifted.stages.front().offset = offset;
        const std::optional<Run> fixed =
            !found.offset && tried.insert(offset).second ? diagnosis.tryRun(shifted) : std::nullopt;
        if (fixed && startsOffMidnight(*fixed, text).empty())
            found.offset = offset;
    }
    diagnosis.findings.push_back({Cause::DayOffset,
                                  found,
                                  static_cast<double>(diagnosis.before.events),
                                  run.openedAt(index),
                                  {Item::Kind::Window, index}});
}

std::optional<Run> findWrongClocks(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    const TrafficSurvey& survey = diagnosis.survey;
    if (diagnosis.settings.time == TimeCharacteristic::Processing)
        return run;
    for (int stream = 0; stream < std::ssize(survey.byStream); ++stream) {
        if (const Millis offset = survey.clocks.shifts[stream]; offset != 0)
            diagnosis.report(Cause::ZoneShift, facts::ZoneShift{stream, offset, false, 0}, diagnosis.before.events,
                             survey.byStream[stream].lastRow);
    }
    if (findShiftedWatermark(diagnosis))
        return std::nullopt;
    const std::vector<Outlier>& outliers = survey.clocks.outliers;
    if (outliers.empty())
        return run;

    std::optional<Run> corrected = withOutliersCorrected(diagnosis);
    const std::size_t late = run.history().late.size();
    const Outlier& first = outliers.front();
    facts::FutureTimestamps found{outliers.size(), saturatedDifference(run.timestampOf(first.row), first.plausible),
                                  run.input().key()[first.row], 0,
                                  late - std::min(late, corrected ? corrected->history().late.size() : 0)};
    std::set<std::size_t> generators;
    for (const Outlier& outlier : outliers) {
        generators.insert(survey.generators.indexOf(run, outlier.row));
        if (run.input().keys().size() < 2 || outliers.size() < 2 || run.input().key()[outlier.row] != found.key)
            found.key.reset();
    }
    found.generatorsAhead = generators.size();
    diagnosis.report(Cause::FutureTimestamp, found, found.dropped + outliers.size(), first.row);
    // Under alignment other timestamps give another reading, whose rows are not this run's.
    return diagnosis.settings.alignment ? std::nullopt : corrected;
}

} // namespace wmlab
