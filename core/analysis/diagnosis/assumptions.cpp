#include "core/analysis/diagnosis/assumptions.h"

#include "core/analysis/explain/explanations.h"
#include "core/base/parallel.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

QString unitSentence(std::optional<TimeUnit> unit) {
    if (!unit)
        return Tr::tr("Timestamps reach Flink as milliseconds.");
    switch (*unit) {
    case TimeUnit::Seconds: return Tr::tr("Timestamps were read as seconds.");
    case TimeUnit::Milliseconds: return Tr::tr("Timestamps were read as milliseconds.");
    case TimeUnit::Microseconds:
        return Tr::tr("Timestamps were read as microseconds, so the job's timestamp assigner must divide by 1,000.");
    case TimeUnit::Nanoseconds: break;
    }
    return Tr::tr("Timestamps were read as nanoseconds, so the job's timestamp assigner must divide by 1,000,000.");
}

} // namespace

QStringList assumptionsOf(const Scenario& scenario, const QStringList& chosen) {
    QStringList sentences;
    if (scenario.origin.arrivals == Arrivals::Paced) {
        sentences << Tr::tr("Arrival times were assumed: the rows come in order, at an even pace. Waits, and advice "
                            "about idleness, are weak without real ones.");
    } else if (scenario.origin.arrivals == Arrivals::RecordTimestamps) {
        sentences << Tr::tr("Arrival times were assumed from Kafka's record timestamps, as if the job read each record "
                            "at once. Advice about idleness is weak without real ones.");
    } else {
        sentences << Tr::tr("Arrival times are taken as given.");
    }
    if (const Stream& stream = scenario.settings.streams.front(); scenario.hasBacklog() && stream.rate && stream.batch)
        sentences
            << Tr::tr(
                   "It is read as a backlog: each reader takes %1 records a second, %2 at a time from one partition.")
                   .arg(countText(*stream.rate), countText(*stream.batch));
    sentences << unitSentence(scenario.origin.unit);

    const Settings& settings = scenario.settings;
    const Settings defaults = Settings::forNewInput();
    QStringList left;
    const auto note = [&](const char* name, bool isDefault, const QString& text) {
        const bool isOfScript =
            !settings.sql.text.empty() && QStringList{"delay", "window", "idleness", "placement"}.contains(name);
        if (isDefault && !chosen.contains(name) && !isOfScript)
            left << text;
    };
    const auto all = [&](auto test) { return std::ranges::all_of(settings.streams, test); };
    const Strategy& usual = defaults.streams.front().strategy;
    note("delay",
         all([&](const Stream& s) { return s.strategy.kind == usual.kind && s.strategy.delay == usual.delay; }),
         Tr::tr("a delay of %1").arg(durationText(usual.delay)));
    note("window",
         settings.stages.front().kind == defaults.stages.front().kind &&
             settings.stages.front().size == defaults.stages.front().size,
         Tr::tr("tumbling windows of %1").arg(durationText(defaults.stages.front().size)));
    note("lateness",
         settings.stages.front().lateness == 0 && hasWindows(settings.stages.front()) &&
             settings.api == Api::DataStream,
         Tr::tr("no allowed lateness"));
    note("idleness", all([](const Stream& s) { return !s.strategy.idleness; }), Tr::tr("no idleness"));
    note("partitions", all([](const Stream& s) { return s.partitions == 1; }), Tr::tr("one partition"));
    const bool several = !all([](const Stream& s) { return s.partitions == 1; });
    note("readers", several && all([](const Stream& s) { return !s.readers; }), Tr::tr("a reader for each partition"));
    note("placement", several && all([](const Stream& s) { return s.placement == Placement::Source; }),
         Tr::tr("watermarks per partition"));
    note("interval", settings.interval == defaults.interval,
         Tr::tr("a tick every %1").arg(durationText(defaults.interval)));
    note("zone", settings.zone == defaults.zone, Tr::tr("dates in UTC"));
    note("flink", settings.flink == defaults.flink, Tr::tr("the rules of Flink 2.2"));
    if (!left.isEmpty())
        sentences << Tr::tr("Left at their defaults: %1.").arg(left.join(Tr::tr(", ", "between the items of a list")));
    return sentences;
}

std::optional<UnmultipliedRun> withoutMultiplying(const Run& run, const std::stop_token& stop) {
    const EventLog& log = run.scenario().input;
    // An SQL script states the unit of its times, so this mistake cannot happen there.
    if (run.settings().api == Api::Sql || run.scenario().origin.unit != TimeUnit::Seconds ||
        run.settings().time != TimeCharacteristic::Event || log.eventCount() == 0)
        return std::nullopt;
    UnmultipliedRun result{{run.settings(), log.withoutRecords(), run.scenario().origin}};
    result.scenario.origin.unit = TimeUnit::Milliseconds;
    std::vector<Record> batch;
    for (std::size_t first = 0; first < log.size(); first += kChunkRows) {
        throwIfStopped(stop);
        batch.clear();
        for (std::size_t row = first; row < std::min(log.size(), first + kChunkRows); ++row) {
            Record& record = batch.emplace_back(log[row]);
            record.ts = (record.ts - floorMod(record.ts, kSecond)) / kSecond;
        }
        result.scenario.input.append(batch);
    }
    QStringList sentences{Tr::tr("Flink counts milliseconds, so the job's timestamp assigner must multiply by 1,000.")};
    try {
        result.summary = summarize(simulate(result.scenario, stop));
        const std::size_t row = log.firstReaching(kMinWatermark).value_or(0);
        const TimeText text(run.scenario());
        sentences << Tr::tr("If it does not, %1 becomes %2 and event time runs a thousand times slower.")
                         .arg(text.fullTime(log.ts()[row]), text.fullTime(result.scenario.input.ts()[row]));
        if (const std::size_t fired = summarize(run).fired; fired != result.summary.fired)
            sentences << Tr::tr("Firings go from %1 to %2.").arg(countText(fired), countText(result.summary.fired));
    } catch (const RunError&) {
        sentences << Tr::tr("If it does not, the run fails.");
    }
    result.text = paragraph(sentences);
    return result;
}

} // namespace wmlab
