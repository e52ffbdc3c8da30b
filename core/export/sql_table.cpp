#include "core/export/sql_table.h"

#include "core/sql/sql_text.h"

#include <QRegularExpression>

namespace wmlab {
namespace {

using TypedPaths = std::vector<std::pair<QStringList, QString>>;

/// The column definitions of the fields. Paths with the same first step share a ROW.
QStringList definitionsOf(const TypedPaths& fields) {
    QStringList names;
    for (const auto& [path, type] : fields)
        names << path.front();
    names.removeDuplicates();
    QStringList definitions;
    for (const QString& name : names) {
        TypedPaths inner;
        QString own;
        for (const auto& [path, type] : fields) {
            if (path.front() == name && path.size() > 1)
                inner.emplace_back(path.mid(1), type);
            else if (path.front() == name)
                own = type;
        }
        definitions << sqlName(name) + u' ' + (inner.empty() ? own : "ROW<" + definitionsOf(inner).join(", ") + u'>');
    }
    return definitions;
}

class TableMaker {
public:
    TableMaker(const Scenario& scenario, std::size_t stream)
        : m_settings(scenario.settings), m_stream(stream), m_fields(recordedFields(scenario, stream)),
          m_isKafka(m_settings.streams[stream].placement == Placement::Source) {}

    SqlTable make() {
        const QString topic = topicOf(m_stream);
        // Two streams may have one name, as in a join of a topic with itself.
        bool isTaken = false;
        for (std::size_t earlier = 0; earlier < m_stream; ++earlier)
            isTaken = isTaken || topicOf(earlier).compare(topic, Qt::CaseInsensitive) == 0;
        m_table.name = sqlName(isTaken ? topic + QString("_%1").arg(m_stream) : topic);
        for (const QString& column : m_fields.columns)
            m_physical.emplace_back(
                QStringList(column.isEmpty() ? QString("column_%1").arg(m_physical.size() + 1) : column), "STRING");
        const bool hasKey = !m_fields.key.isEmpty() || (m_fields.hasRecordKey && m_isKafka);
        m_table.key = hasKey ? declare(m_fields.key.isEmpty() ? QStringList("key") : m_fields.key, "STRING", "row_key")
                             : compute("row_key", "CAST('' AS STRING)");
        declareTime();
        if (!m_fields.value.isEmpty())
            m_table.value = declare(m_fields.value, "DOUBLE", "row_value");
        m_table.columns = definitionsOf(m_physical) + m_computed;
        addOptions(topic);
        return m_table;
    }

private:
    QString topicOf(std::size_t stream) const {
        const std::string& name = m_settings.streams[stream].name;
        if (!name.empty())
            return QString::fromStdString(name);
        return m_settings.streams.size() > 1 ? QString("stream%1").arg(stream) : "events";
    }

    QString compute(QString name, const QString& expression) {
        while (std::ranges::any_of(m_physical, [&](const auto& field) { return field.first.front() == name; }))
            name += "_1";
        m_computed << name + (expression.contains("METADATA") ? " " : " AS ") + expression;
        return name;
    }

    QString declare(const QStringList& path, const QString& type) {
        m_physical.emplace_back(path, type);
        QStringList steps;
        std::ranges::transform(path, std::back_inserter(steps), sqlName);
        return steps.join(u'.');
    }
    /// A nested field gets a column of its own.
    QString declare(const QStringList& path, const QString& type, const QString& alias) {
        const QString field = declare(path, type);
        return path.size() > 1 ? compute(alias, field) : field;
    }

    void declareTime() {
        static const QRegularExpression iso(R"(^\d{4}-\d\d-\d\dT[\d:.]+(Z?)$)");
        const QRegularExpressionMatch match = iso.match(m_fields.sample);
        if (m_settings.time == TimeCharacteristic::Processing) {
            m_table.time = compute("row_time", "PROCTIME()");
        } else if (m_fields.hasRecordTime && m_isKafka) {
            m_table.time = compute("row_time", "TIMESTAMP_LTZ(3) METADATA FROM 'timestamp'");
        } else if (m_fields.unit) {
            const QString field = declare(m_fields.time.isEmpty() ? QStringList("ts") : m_fields.time,
                                          m_fields.sample.contains(u'.') ? "DOUBLE" : "BIGINT");
            const QStringList forms{"%1, 0", "%1, 3", "%1 / 1000, 3", "%1 / 1000000, 3"};
            m_table.time =
                compute("row_time", "TO_TIMESTAMP_LTZ(" + forms[static_cast<int>(*m_fields.unit)].arg(field) + u')');
        } else if (!m_fields.timeFormat.isEmpty() || (match.hasMatch() && !m_fields.isJson)) {
            const QString field = declare(m_fields.time, "STRING");
            m_table.time =
                compute("row_time", m_fields.timeFormat.isEmpty()
                                        ? "TO_TIMESTAMP(REPLACE(REPLACE(" + field + ", 'T', ' '), 'Z', ''))"
                                        : "TO_TIMESTAMP(" + field + ", " + sqlString(m_fields.timeFormat) + u')');
        } else {
            m_isIso = match.hasMatch();
            m_table.time =
                declare(m_fields.time, match.capturedLength(1) > 0 ? "TIMESTAMP_LTZ(3)" : "TIMESTAMP(3)", "row_time");
        }
    }

    void addOptions(const QString& topic) {
        const auto add = [this](const QString& key, const QString& value) {
            m_table.options << u'\'' + key + "' = " + sqlString(value);
        };
        const QString format = m_fields.isJson ? "json" : "csv";
        const bool hasKeyFormat = m_isKafka && m_fields.hasRecordKey;
        const QString prefix = hasKeyFormat ? "value." : "";
        add("connector", m_isKafka ? "kafka" : "filesystem");
        if (m_isKafka) {
            add("topic", topic);
            add("properties.bootstrap.servers", "localhost:9092");
            add("scan.startup.mode", "earliest-offset");
        } else {
            add("path", topic + u'.' + format);
        }
        if (hasKeyFormat) {
            add("key.format", "raw");
            add("key.fields", "key");
            add("value.fields-include", "EXCEPT_KEY");
        }
        add(prefix + "format", format);
        if (m_isIso)
            add(prefix + "json.timestamp-format.standard", "ISO-8601");
        if (!m_fields.delimiter.isEmpty() && m_fields.delimiter != u',')
            add("csv.field-delimiter", m_fields.delimiter);
    }

    const Settings& m_settings;
    std::size_t m_stream;
    RecordedFields m_fields;
    bool m_isKafka;
    bool m_isIso = false;
    TypedPaths m_physical;
    QStringList m_computed;
    SqlTable m_table;
};

} // namespace

SqlTable sqlTableFor(const Scenario& scenario, std::size_t stream) {
    return TableMaker(scenario, stream).make();
}

SqlTable exportedSqlTable(const Settings& settings, std::size_t stream) {
    const QString time = settings.time == TimeCharacteristic::Processing ? "PROCTIME()" : "TO_TIMESTAMP_LTZ(ts, 3)";
    return {QString("stream%1").arg(stream),
            {"`key` STRING", "ts BIGINT", "`value` DOUBLE", "row_index BIGINT", "row_time AS " + time},
            "row_time",
            "`key`",
            "`value`",
            {"'connector' = 'lab'", QString("'stream' = '%1'").arg(stream)}};
}

} // namespace wmlab
