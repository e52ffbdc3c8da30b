#include "core/export/sql_code.h"

#include "core/engine/stages/stage_type.h"
#include "core/io/stage_json.h"
#include "core/io/tr.h"

#include <QTime>

namespace wmlab {
namespace {

/// Flink's intervals have at most three digits of days.
constexpr Millis kLongestInterval = 1000 * kDay - 1;

QString interval(Millis duration) {
    const Millis size = std::abs(duration);
    const auto literal = [duration](const QString& digits, const char* unit) {
        return QString("INTERVAL '%1%2' %3").arg(duration < 0 ? "-" : "", digits, unit);
    };
    // A field takes two digits unless it says otherwise.
    for (const auto& [unit, name] :
         {std::pair{kDay, "DAY"}, {kHour, "HOUR"}, {kMinute, "MINUTE"}, {kSecond, "SECOND"}}) {
        if (size > 0 && size % unit == 0 && size / unit < 100)
            return literal(QString::number(size / unit), name);
    }
    if (size < 100 * kSecond)
        return literal(QString::number(static_cast<double>(size) / kSecond, 'f', 3), "SECOND");
    const QTime rest = QTime::fromMSecsSinceStartOfDay(static_cast<int>(size % kDay));
    return literal(QString::number(size / kDay) + u' ' + rest.toString(Qt::ISODateWithMs), "DAY(3) TO SECOND");
}

/// On one line, and with no semicolon at which a client could split the script.
QString sqlString(const std::string& text) {
    const QString plain = QString::fromStdString(text);
    QString escaped;
    for (const QChar c : plain) {
        const bool safe = c.isPrint() && c.unicode() < 0x100 && c != u'\\' && c != u';';
        escaped += safe ? QString(c) : QString("\\%1").arg(int{c.unicode()}, 4, 16, QChar(u'0'));
    }
    const QString opening = escaped == plain ? "'" : "U&'";
    return opening + escaped.replace(u'\'', "''") + u'\'';
}

bool isOffGrid(const Stage& op) {
    const std::optional<WindowGrid> grid = gridOf(op);
    return grid && grid->size % grid->step != 0;
}

QString tableFunction(const Stage& stage) {
    const QString offset = stage.offset != 0 ? ", " + interval(stage.offset) : "";
    switch (stage.kind) {
    case StageKind::Tumbling:
        return "TUMBLE(TABLE events, DESCRIPTOR(row_time), " + interval(stage.size) + offset + u')';
    case StageKind::Sliding:
        return "HOP(TABLE events, DESCRIPTOR(row_time), " + interval(stage.slide) + ", " + interval(stage.size) +
               offset + u')';
    case StageKind::Session:
        return "SESSION(TABLE events PARTITION BY `key`, DESCRIPTOR(row_time), " + interval(stage.gap) + u')';
    case StageKind::Timer: break;
    }
    return {};
}

/// Empty if SQL can say it.
QString obstacle(const Settings& settings) {
    const Stage& op = settings.stages.front();
    if (settings.needStages())
        return Tr::tr("The SQL is written for one keyed stage with the default trigger. Use the Java.");
    if (setsTimers(op))
        return Tr::tr("SQL has no timers. Use the Java.");
    if (settings.time == TimeCharacteristic::Ingestion)
        return Tr::tr(
            "SQL has no ingestion time. The nearest is event time on Kafka's log append time, read as a METADATA column.");
    if (isOffGrid(op) && op.offset != 0)
        return Tr::tr("SQL takes an offset only where the window's size is a multiple of its slide.");
    Millis longest = std::max(lengthOf(op), gridOf(op) ? gridOf(op)->step : 0);
    for (const Stream& stream : settings.streams) {
        if (settings.time == TimeCharacteristic::Processing)
            break;
        if (stream.strategy.kind == StrategyKind::Script)
            return Tr::tr(
                "SQL cannot run a custom generator. Assign watermarks in Java, and declare SOURCE_WATERMARK() when you turn that stream into a table.");
        if (stream.strategy.kind == StrategyKind::None)
            return Tr::tr(
                "Event-time windows in SQL need a WATERMARK clause. SOURCE_WATERMARK() takes the source's own watermarks, but only a connector that sends them accepts it.");
        longest = std::max(longest, stream.strategy.distance());
    }
    return longest > kLongestInterval ? Tr::tr("An interval in Flink SQL must be shorter than 1,000 days.") : QString();
}

class SqlWriter {
public:
    explicit SqlWriter(const Settings& settings)
        : m_settings(settings), m_eventTime(settings.time == TimeCharacteristic::Event) {}

    Listing write() {
        m_code.add("SET 'table.local-time-zone' = 'UTC'; -- Windows align to this zone.");
        m_code.add(QString("SET 'parallelism.default' = '%1';").arg(m_settings.stages.front().parallelism),
                   {stagePath(m_settings, 0) + ".parallelism"});
        if (m_eventTime)
            writeWatermarkOptions();
        QStringList selects;
        for (std::size_t stream = 0; stream < m_settings.streams.size(); ++stream) {
            const QString name = m_settings.streams.size() > 1 ? QString("stream%1").arg(stream) : "events";
            writeTable(stream, name);
            selects << "  SELECT * FROM " + name;
        }
        if (selects.size() > 1)
            m_code.add("\nCREATE VIEW events AS\n" + selects.join(" UNION ALL\n") + u';');
        if (m_settings.combine == Combine::Connect)
            m_code.note(Tr::tr(
                "SQL has no connect. UNION ALL takes the same minimum, but can differ once a stream has been idle."));
        writeQuery();
        return m_code;
    }

private:
    bool sharesIdleness() const {
        return std::ranges::all_of(m_settings.streams, [this](const Stream& stream) {
            return stream.strategy.idleness == m_settings.streams.front().strategy.idleness;
        });
    }

    void writeWatermarkOptions() {
        m_code.add(QString("SET 'pipeline.auto-watermark-interval' = '%1 ms';").arg(m_settings.interval), {"interval"});
        if (const std::optional<Millis> timeout = m_settings.streams.front().strategy.idleness;
            timeout && sharesIdleness())
            m_code.add(QString("SET 'table.exec.source.idle-timeout' = '%1 ms';").arg(*timeout),
                       {streamPath(0, "strategy.idleness")});
        m_code.note(
            m_settings.stages.front().lateness > 0
                ? Tr::tr(
                      "SQL has no allowed lateness and no side output. This query fires each window once, and drops the events that the lateness would have let in.")
                : Tr::tr("SQL has no side output. Late rows are dropped, and only a metric counts them."));
        m_code.note(Tr::tr(
            "The connector decides the placement. Kafka has a generator for each partition, and follows the scan.watermark options. The filesystem connector has one for each subtask, and ignores them."));
    }

    void writeTable(std::size_t index, const QString& name) {
        const Strategy& strategy = m_settings.streams[index].strategy;
        m_code.add("\nCREATE TABLE " + name + " (\n  `key` STRING,\n  ts BIGINT, -- milliseconds\n  `value` DOUBLE,");
        m_code.add(m_eventTime ? "  row_time AS TO_TIMESTAMP_LTZ(ts, 3)," : "  row_time AS PROCTIME()", {"time"});
        if (m_eventTime)
            writeWatermark(index);
        m_code.add(") WITH (");
        if (m_eventTime && strategy.isPunctuated())
            m_code.add("  'scan.watermark.emit.strategy' = 'on-event',", {streamPath(index, "strategy.kind")});
        if (m_eventTime && strategy.idleness && !sharesIdleness())
            m_code.add(QString("  'scan.watermark.idle-timeout' = '%1 ms',").arg(*strategy.idleness),
                       {streamPath(index, "strategy.idleness")});
        m_code.add("  'connector' = 'filesystem', -- Or 'kafka', with its own options.\n  'path' = '" + name +
                   ".csv',\n  'format' = 'csv'\n);");
    }

    void writeWatermark(std::size_t index) {
        const Strategy& strategy = m_settings.streams[index].strategy;
        const Millis delay = strategy.usesDelay() ? strategy.delay : 0;
        QString value = delay > 0 ? "row_time - " + interval(delay) : "row_time";
        if (strategy.distance() > delay) {
            value += " - " + interval(1);
            m_code.note(Tr::tr(
                "SQL takes the watermark as written, while Java's strategies take off one more millisecond. The 0.001 second makes the two agree."));
        }
        if (strategy.isPunctuated() && strategy.key)
            value = QString("CASE WHEN `key` = %1 THEN %2 END").arg(sqlString(*strategy.key), value);
        m_code.add("  WATERMARK FOR row_time AS " + value,
                   {streamPath(index, "strategy.kind"), streamPath(index, "strategy.delay"),
                    streamPath(index, "strategy.key")});
    }

    void writeQuery() {
        const Stage& op = m_settings.stages.front();
        QStringList tags{stagePath(m_settings, 0) + ".kind"};
        for (const StageField& field : typeOf(op.kind).fields()) {
            if (field.value != &Stage::lateness)
                tags << stagePath(m_settings, 0) + u'.' + field.name;
        }
        if (isOffGrid(op)) {
            const QString durations = interval(op.slide) + ", " + interval(op.size);
            m_code.note(Tr::tr(
                "The HOP table function needs a size that is a multiple of the slide, so this uses the older GROUP BY HOP."));
            m_code.add("\nSELECT `key`,");
            m_code.add(QString("  HOP_START(row_time, %1) AS window_start,\n  HOP_END(row_time, %1) AS window_end,")
                           .arg(durations),
                       tags);
            m_code.add("  COUNT(*) AS `count`, SUM(`value`) AS `sum`\nFROM events");
            m_code.add("GROUP BY `key`, HOP(row_time, " + durations + ");", tags);
            return;
        }
        m_code.add("\nSELECT `key`, window_start, window_end, COUNT(*) AS `count`, SUM(`value`) AS `sum`");
        m_code.add("FROM TABLE(" + tableFunction(op) + u')', tags);
        m_code.add("GROUP BY `key`, window_start, window_end;");
    }

    const Settings& m_settings;
    bool m_eventTime;
    Listing m_code;
};

} // namespace

Listing sqlCode(const Settings& settings) {
    if (const QString why = obstacle(settings); !why.isEmpty())
        return {.notes = {why}};
    return SqlWriter(settings).write();
}

} // namespace wmlab
