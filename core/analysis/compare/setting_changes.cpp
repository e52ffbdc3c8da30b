#include "core/analysis/compare/setting_changes.h"

#include "core/analysis/diagnosis/inputs.h"
#include "core/export/java_text.h"
#include "core/formats/json_fields.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

QString javaDelay(const Strategy& strategy) {
    if (strategy.kind == StrategyKind::Bounded)
        return QString("WatermarkStrategy.forBoundedOutOfOrderness(%1)").arg(javaDuration(strategy.delay));
    return QString("long maxOutOfOrderness = %1L;").arg(strategy.delay);
}

struct Change {
    QString label;
    QString code;
    QString risk;
};

std::vector<Change> streamChanges(const Stream& from, const Stream& to, bool joined) {
    std::vector<Change> changes;
    const Strategy& strategy = to.strategy;
    const QString delay = durationText(strategy.delay);
    if (from.strategy.kind != strategy.kind) {
        changes.push_back({Tr::tr("bounded, delay %1").arg(delay), javaDelay(strategy),
                           Tr::tr("An event more than %1 out of order can still be dropped.").arg(delay)});
    } else if (from.strategy.delay != strategy.delay) {
        changes.push_back(
            {Tr::tr("delay %1").arg(delay), javaDelay(strategy),
             (joined ? Tr::tr("Every row stays in state for %1 of event time longer than its partners need.")
                     : Tr::tr("Every window stays in state for %1 of event time past its end."))
                 .arg(delay)});
    }
    if (from.strategy.idleness != strategy.idleness && strategy.idleness) {
        const QString timeout = durationText(*strategy.idleness);
        const bool longer = from.strategy.idleness && *from.strategy.idleness < *strategy.idleness;
        changes.push_back({Tr::tr("idleness %1").arg(timeout),
                           ".withIdleness(" + javaDuration(*strategy.idleness) + ")",
                           (longer ? Tr::tr("A silent input now holds every result for up to %1.")
                                   : Tr::tr("An input that pauses for over %1 can come back to find its events late."))
                               .arg(timeout)});
    } else if (from.strategy.idleness != strategy.idleness) {
        changes.push_back({Tr::tr("no idleness"), "// remove .withIdleness(...)",
                           Tr::tr("A silent input now holds every result until it speaks.")});
    }
    if (from.placement != to.placement) {
        changes.push_back({Tr::tr("watermarks per partition"), "env.fromSource(source, strategy, \"source\")",
                           Tr::tr("The slowest partition now sets the pace, and a silent one stops it.")});
    }
    if (from.partitions != to.partitions) {
        changes.push_back({Tr::tr("one partition"), ".assignTimestampsAndWatermarks(strategy).setParallelism(1)",
                           Tr::tr("One subtask then reads the whole feed.")});
    } else if (from.readerCount() != to.readerCount()) {
        changes.push_back({Tr::tr("readers %1").arg(to.readerCount()),
                           QString("env.fromSource(...).setParallelism(%1)").arg(to.readerCount()),
                           Tr::tr("No reader is left over for partitions added later.")});
    }
    return changes;
}

QString javaWindow(const Settings& settings) {
    const Stage& stage = settings.stages.front();
    const QString time = settings.time == TimeCharacteristic::Processing ? "Processing" : "Event";
    if (hasField(stage.kind, &Stage::slide))
        return QString("Sliding%1TimeWindows.of(%2, %3, %4)")
            .arg(time, javaDuration(stage.size), javaDuration(stage.slide), javaDuration(stage.offset));
    return QString("Tumbling%1TimeWindows.of(%2, %3)").arg(time, javaDuration(stage.size), javaDuration(stage.offset));
}

} // namespace

SettingChanges describeChanges(const Settings& from, const Settings& to) {
    SettingChanges result;
    std::vector<Change> changes;
    const auto changed = [&](std::size_t index) { return from.streams[index] != to.streams[index]; };
    std::size_t changedStreams = 0;
    for (std::size_t index = 0; index < to.streams.size(); ++index)
        changedStreams += changed(index) ? 1 : 0;
    for (std::size_t index = 0; index < to.streams.size(); ++index) {
        result.idleness =
            result.idleness || from.streams[index].strategy.idleness != to.streams[index].strategy.idleness;
        for (Change& change : streamChanges(from.streams[index], to.streams[index], isJoin(to.stages.front()))) {
            if (changedStreams < to.streams.size())
                change.label = Tr::tr("%1 on %2", "a setting on a stream").arg(change.label, streamName(to, index));
            changes.push_back(change);
        }
    }
    if (from.alignment != to.alignment && to.alignment) {
        const auto [drift, every] = *to.alignment;
        changes.push_back({every == Alignment().every
                               ? Tr::tr("drift %1").arg(durationText(drift))
                               : Tr::tr("drift %1, every %2").arg(durationText(drift), durationText(every)),
                           javaAlignment(*to.alignment),
                           Tr::tr("With no idleness, a partition that falls silent then pauses the others.")});
    } else if (from.alignment != to.alignment) {
        changes.push_back({Tr::tr("no alignment"), "// remove .withWatermarkAlignment(...)",
                           Tr::tr("Partitions may then drift apart, and state pile up.")});
    }
    if (from.flink != to.flink)
        changes.push_back(
            {"Flink " + qNameOf(to.flink), {}, Tr::tr("When all inputs are idle, the versions differ too.")});
    if (from.interval != to.interval) {
        changes.push_back({Tr::tr("emit every %1").arg(durationText(to.interval)),
                           QString("env.getConfig().setAutoWatermarkInterval(%1);").arg(to.interval),
                           Tr::tr("Events that slipped in before the next tick are now held to the delay.")});
    }
    for (std::size_t index = 0; index < to.stages.size(); ++index) {
        const Millis lateness = to.stages[index].lateness;
        if (lateness == from.stages[index].lateness)
            continue;
        const QString label = Tr::tr("lateness %1").arg(durationText(lateness));
        changes.push_back({to.stages.size() > 1 ? Tr::tr("%1 in stage %2").arg(label, QString::number(index)) : label,
                           ".allowedLateness(" + javaDuration(lateness) + ")",
                           Tr::tr("Windows stay in state longer, and fire again for each late event.")});
    }
    if (from.stages.front().offset != to.stages.front().offset) {
        changes.push_back({Tr::tr("offset %1").arg(durationText(to.stages.front().offset)), javaWindow(to),
                           Tr::tr("The offset is fixed, so it does not follow daylight saving time.")});
    }
    QStringList labels;
    QStringList lines;
    for (const Change& change : changes) {
        labels << change.label;
        lines << change.code;
        result.risks << change.risk;
    }
    for (QStringList* list : {&labels, &lines, &result.risks})
        list->removeDuplicates();
    result.label = capitalized(labels.join(Tr::tr(", ", "between the items of a list")));
    result.code = lines.join(u'\n');
    return result;
}

} // namespace wmlab
