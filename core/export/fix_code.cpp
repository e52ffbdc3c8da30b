#include "core/export/fix_code.h"

#include "core/engine/operators/stage_type.h"
#include "core/export/java_text.h"
#include "core/export/sql_code.h"
#include "core/sql/sql_text.h"

#include <QStringList>

namespace wmlab {
namespace {

QString timestampAssignerCall(const QString& timestamp) {
    return ".withTimestampAssigner((event, recordTime) -> " + timestamp + ")";
}

QString delayLine(const Strategy& strategy) {
    if (strategy.kind == StrategyKind::Bounded)
        return QString("WatermarkStrategy.forBoundedOutOfOrderness(%1)").arg(javaDuration(strategy.delay));
    return QString("long maxOutOfOrderness = %1L;").arg(strategy.delay);
}

QString windowWithOffsetLine(const Settings& settings) {
    const Stage& stage = settings.stages.front();
    const QString time = settings.time == TimeCharacteristic::Processing ? "Processing" : "Event";
    if (hasField(stage.kind, &Stage::slide))
        return QString("Sliding%1TimeWindows.of(%2, %3, %4)")
            .arg(time, javaDuration(stage.size), javaDuration(stage.slide), javaDuration(stage.offset));
    return QString("Tumbling%1TimeWindows.of(%2, %3)").arg(time, javaDuration(stage.size), javaDuration(stage.offset));
}

QStringList changedStreamLines(const Stream& from, const Stream& to) {
    QStringList lines;
    if (from.strategy.kind != to.strategy.kind || from.strategy.delay != to.strategy.delay)
        lines << delayLine(to.strategy);
    if (const std::optional<Millis> timeout = to.strategy.idleness; timeout != from.strategy.idleness)
        lines << (timeout ? ".withIdleness(" + javaDuration(*timeout) + ")" : "// remove .withIdleness(...)");
    if (from.placement != to.placement)
        lines << "env.fromSource(source, strategy, \"source\")";
    if (from.partitions != to.partitions)
        lines << ".assignTimestampsAndWatermarks(strategy).setParallelism(1)";
    else if (from.readerCount() != to.readerCount())
        lines << QString("env.fromSource(...).setParallelism(%1)").arg(to.readerCount());
    return lines;
}

QString changedJavaLines(const Settings& from, const Settings& to) {
    QStringList lines;
    for (std::size_t index = 0; index < to.streams.size(); ++index)
        lines << changedStreamLines(from.streams[index], to.streams[index]);
    if (from.alignment != to.alignment)
        lines << (to.alignment ? javaAlignment(*to.alignment) : "// remove .withWatermarkAlignment(...)");
    if (from.interval != to.interval)
        lines << QString("env.getConfig().setAutoWatermarkInterval(%1);").arg(to.interval);
    for (std::size_t index = 0; index < to.stages.size(); ++index) {
        if (from.stages[index].lateness != to.stages[index].lateness)
            lines << ".allowedLateness(" + javaDuration(to.stages[index].lateness) + ")";
    }
    if (from.stages.front().offset != to.stages.front().offset)
        lines << windowWithOffsetLine(to);
    lines.removeDuplicates();
    return lines.join(u'\n');
}

} // namespace

QString changedCode(const Scenario& scenario, const Settings& to) {
    return scenario.settings.api == Api::Sql ? changedSqlLines(scenario, to) : changedJavaLines(scenario.settings, to);
}

QString cappedTimestampCode(Api api) {
    if (api == Api::Sql)
        return "row_time AS LEAST(event_time, CURRENT_ROW_TIMESTAMP())";
    return timestampAssignerCall("Math.min(event.timestamp, System.currentTimeMillis())");
}

QString shiftedTimestampCode(Api api, Millis shift) {
    if (api == Api::Sql)
        return "row_time AS " + sqlShifted("event_time", shift);
    return timestampAssignerCall(
        QString("event.timestamp %1 %2").arg(shift < 0 ? "-" : "+", javaLong(std::abs(shift))));
}

QString secondsToMillisCode(Api api) {
    return api == Api::Sql ? "row_time AS TO_TIMESTAMP_LTZ(ts, 0)" : timestampAssignerCall("event.timestamp * 1000L");
}

QString plainWatermarkCode() {
    return "output.emitWatermark(new Watermark(maxTimestamp - delay - 1));";
}

QString lateEventsCode(const Settings& settings) {
    if (settings.api == Api::Sql)
        return "SELECT * FROM events WHERE row_time <= CURRENT_WATERMARK(row_time)";
    return isJoin(settings.stages.front()) ? "" : ".sideOutputLateData(lateTag)";
}

QString frequentPartitionDiscoveryCode(Api api) {
    return api == Api::Sql ? "'scan.topic-partition-discovery.interval' = '1 s'"
                           : R"(.setProperty("partition.discovery.interval.ms", "1000"))";
}

} // namespace wmlab
