#include "core/analysis/diagnosis.h"
#include "core/analysis/explanations.h"
#include "core/io/tr.h"

#include <map>
#include <set>

namespace wmlab {
namespace {

/// The years 1985 to 2286 in seconds. As milliseconds they are the first months of 1970.
constexpr bool looksLikeSeconds(Millis time) {
    return time >= 500'000'000 && time < 10'000'000'000;
}

bool secondsAsMillis(Diagnosis& diagnosis) {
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
    const Millis timestamp = log.ts()[first];
    QStringList sentences{Tr::tr("Flink counts milliseconds, so it reads timestamp %1 as %2. As seconds it is %3.")
                              .arg(QString::number(timestamp), diagnosis.text.fullTime(timestamp),
                                   diagnosis.text.fullTime(timestamp * kSecond))};
    if (mixed) {
        sentences << Tr::tr("Events dated like that: %1 of %2, the first on %3.")
                         .arg(countText(count), countText(all.events), inputText(run.scenario(), laneOf(run, first)));
    } else {
        sentences << Tr::tr("Event time moves by only %1 over the whole input, so a window takes a thousand times too "
                            "long to fill.")
                         .arg(durationText(moved));
    }
    sentences << Tr::tr(
        "Multiply by 1,000 in the timestamp assigner. Here, read the file with the unit set to seconds.");
    diagnosis.report({Cause::SecondsAsMillis,
                      Tr::tr("Timestamps in seconds are read as milliseconds"),
                      sentences,
                      {log.at()[first], first},
                      2 * static_cast<double>(count),
                      std::nullopt,
                      ".withTimestampAssigner((event, recordTime) -> event.timestamp * 1000L)"});
    return !mixed || count >= diagnosis.before.late;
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

void dayOffset(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    const Stage& op = diagnosis.settings.stages.front();
    if (!gridOf(op) || op.size % kDay != 0 || gridOf(op)->step % kDay != 0)
        return;
    const std::map<Millis, std::uint32_t> wrong = startsOffMidnight(run, diagnosis.text);
    if (wrong.empty())
        return;
    const auto [start, index] = *wrong.begin();
    const Window& window = run.history().windows[index];
    Finding finding{
        Cause::DayOffset,
        Tr::tr("Days do not start at midnight"),
        {Tr::tr("In %1, a window starts at %2.")
             .arg(QString::fromStdString(diagnosis.settings.zone), diagnosis.text.fullTime(start)),
         Tr::tr("Flink counts days from midnight UTC plus the window's offset, and knows nothing of zones.")},
        {run.openedAt(window), std::nullopt, index},
        static_cast<double>(diagnosis.before.events)};

    // Near a change of daylight saving time, the right offset may be that of the day before or after.
    std::set<Millis> tried;
    for (const Millis near : {run.windowTimeOf(window.firstRecord), start, start - kDay, start + kDay}) {
        Settings shifted = diagnosis.settings;
        shifted.stages.front().offset = (op.offset / kDay * kDay - diagnosis.text.utcOffset(near)) % gridOf(op)->step;
        const std::optional<Run> fixed =
            tried.insert(shifted.stages.front().offset).second ? diagnosis.tryRun(shifted) : std::nullopt;
        if (fixed && startsOffMidnight(*fixed, diagnosis.text).empty()) {
            finding.fix = diagnosis.fixFor(*fixed);
            finding.fix->gain = paragraph({Tr::tr("Every window starts at midnight."), finding.fix->gain}).trimmed();
            break;
        }
    }
    if (!finding.fix)
        finding.sentences << Tr::tr(
            "The zone's clocks change during this input, so no one offset is right for every day.");
    diagnosis.report(std::move(finding));
}

} // namespace

bool findCalendarFaults(Diagnosis& diagnosis) {
    if (secondsAsMillis(diagnosis))
        return true;
    dayOffset(diagnosis);
    return false;
}

} // namespace wmlab
