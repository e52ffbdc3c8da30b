#include "core/export/sql_query.h"

#include "core/engine/operators/stage_type.h"
#include "core/formats/stage_json.h"
#include "core/sql/sql_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

class QueryWriter {
public:
    QueryWriter(const Settings& settings, const std::vector<SqlTable>& tables, SqlUse use, Listing& code)
        : m_settings(settings), m_tables(tables), m_exported(use == SqlUse::Export), m_code(code),
          m_input(tables.front()) {}

    void write() {
        if (m_tables.size() > 1 && !isJoin(m_settings.stages.front()))
            writeUnion();
        for (std::size_t index = 0; index < m_settings.stages.size(); ++index) {
            const Stage& stage = m_settings.stages[index];
            m_isLast = index + 1 == m_settings.stages.size();
            m_path = stagePath(m_settings, index).text();
            const QString view = QString("stage%1").arg(index);
            m_code.add(m_isLast && !m_exported ? QString() : "\nCREATE TEMPORARY VIEW " + view + " AS");
            if (isJoin(stage))
                writeJoin(stage);
            else
                writeWindows(stage);
            m_input = {view, {}, "row_time", "`key`", m_input.value.isEmpty() ? QString() : "`sum`"};
        }
    }

private:
    QStringList tags(QStringList fields) const {
        for (QString& field : fields)
            field.prepend(m_path + u'.');
        return fields;
    }

    static QString as(const QString& expression, const QString& name) {
        return expression == name ? name : expression + " AS " + name;
    }

    void writeUnion() {
        if (std::ranges::any_of(m_tables, &QString::isEmpty, &SqlTable::value))
            m_input.value.clear();
        QStringList selects;
        for (const SqlTable& table : m_tables)
            selects << "  SELECT " + table.key + ", " + table.time +
                           (m_input.value.isEmpty() ? QString() : ", " + table.value) + " FROM " + table.name;
        m_input.name = "all_streams";
        m_code.add("\nCREATE TEMPORARY VIEW all_streams AS\n" + selects.join(" UNION ALL\n") + u';');
    }

    /// The window's intervals, in the order of SQL's arguments.
    static QString durationsOf(const Stage& stage) {
        QStringList durations;
        for (const Millis duration : mainDurationsOf(stage))
            durations.prepend(sqlInterval(duration));
        if (hasField(stage.kind, &Stage::offset) && stage.offset != 0)
            durations << sqlInterval(stage.offset);
        return durations.join(", ");
    }

    static QString tableFunction(const Stage& stage, const SqlTable& table) {
        QString name = "TUMBLE";
        switch (stage.kind) {
        case StageKind::Sliding: name = "HOP"; break;
        case StageKind::Cumulate: name = "CUMULATE"; break;
        case StageKind::Session: name = "SESSION"; break;
        case StageKind::Tumbling:
        case StageKind::WindowJoin:
        case StageKind::Timer:
        case StageKind::IntervalJoin:
        case StageKind::TemporalJoin: break;
        }
        const QString partition = mergesWindows(stage) && stage.keyed ? " PARTITION BY " + table.key : QString();
        return "TABLE(" + name + "(TABLE " + table.name + partition + ", DESCRIPTOR(" + table.time + "), " +
               durationsOf(stage) + "))";
    }

    void writeWindows(const Stage& stage) {
        const QStringList shown = tags({"kind", "size", "slide", "step", "offset", "gap"});
        const QString key = stage.keyed ? m_input.key + ", " : QString();
        const bool needsKey = !m_isLast || m_exported;
        const QString select =
            "SELECT " + (needsKey ? as(stage.keyed ? m_input.key : "CAST('' AS STRING)", "`key`") + ", " : key);
        const QString totals =
            "COUNT(*) AS `count`" + (m_input.value.isEmpty() ? QString() : ", SUM(" + m_input.value + ") AS `sum`");
        // In a view, window_start and window_end are renamed, or they would clash with those that the next stage adds.
        const QString start = needsKey ? "start_time" : "window_start";
        const QString end = needsKey ? "end_time" : "window_end";
        if (needsGroupWindow(stage)) {
            const QString arguments = u'(' + m_input.time + ", " + durationsOf(stage) + u')';
            m_code.note(Tr::tr(
                "The HOP table function needs a size that is a multiple of the slide, so this uses the older GROUP BY HOP."));
            m_code.add(select.trimmed());
            m_code.add("  HOP_START" + arguments + " AS " + start + ",\n  HOP_END" + arguments + " AS " + end + u',',
                       shown);
            if (!m_isLast)
                m_code.add((m_settings.time == TimeCharacteristic::Processing ? "  HOP_PROCTIME" : "  HOP_ROWTIME") +
                               arguments + " AS row_time,",
                           shown);
            m_code.add("  " + totals + "\nFROM " + m_input.name);
            m_code.add("GROUP BY " + key + "HOP" + arguments + u';', shown);
            return;
        }
        m_code.add(select + as("window_start", start) + ", " + as("window_end", end) + ", " +
                   (m_isLast ? "" : "window_time AS row_time, ") + totals);
        m_code.add("FROM " + tableFunction(stage, m_input), shown);
        m_code.add("GROUP BY " + key + "window_start, window_end" + (m_isLast ? ";" : ", window_time;"),
                   tags({"keyed"}));
    }

    void writeJoin(const Stage& stage) {
        const SqlTable& left = m_tables[0];
        const SqlTable& right = m_tables[1];
        const bool isWindowed = stage.kind == StageKind::WindowJoin;
        QStringList columns{"l." + as(left.key, "`key`"),
                            "l." + as(isWindowed ? "window_time" : left.time, "row_time")};
        if (!left.value.isEmpty())
            columns << "l." + left.value +
                           (right.value.isEmpty() ? QString() : " + COALESCE(r." + right.value + ", 0)") + " AS `sum`";
        if (m_exported)
            columns << "l.row_index AS left_index, r.row_index AS right_index";
        m_code.add("SELECT " + columns.join(", "));
        const auto source = [&](const SqlTable& table) {
            return isWindowed ? "(SELECT * FROM " + tableFunction(stage, table) + u')' : table.name;
        };
        const QString asOf =
            stage.kind == StageKind::TemporalJoin ? " FOR SYSTEM_TIME AS OF l." + left.time : QString();
        m_code.add("FROM " + source(left) + " AS l", tags({"size"}));
        m_code.add((stage.outer ? "LEFT JOIN " : "JOIN ") + source(right) + asOf + " AS r",
                   tags({"kind", "size", "outer"}));
        m_code.add("  ON l." + left.key + " = r." + right.key + (asOf.isEmpty() ? "" : ";"));
        if (isWindowed) {
            m_code.add("  AND l.window_start = r.window_start AND l.window_end = r.window_end;");
        } else if (asOf.isEmpty()) {
            m_code.add("  AND r." + right.time + " BETWEEN " + sqlShifted("l." + left.time, stage.lower),
                       tags({"lower"}));
            m_code.add("    AND " + sqlShifted("l." + left.time, stage.upper) + u';', tags({"upper"}));
        }
    }

    const Settings& m_settings;
    const std::vector<SqlTable>& m_tables;
    bool m_exported;
    Listing& m_code;
    /// What the stage at hand reads, its path, and whether it is the last.
    SqlTable m_input;
    QString m_path;
    bool m_isLast = false;
};

} // namespace

bool needsGroupWindow(const Stage& stage) {
    const std::optional<WindowGrid> grid = gridOf(stage);
    return grid && grid->size % grid->slide != 0;
}

void writeSqlQuery(const Settings& settings, const std::vector<SqlTable>& tables, SqlUse use, Listing& code) {
    QueryWriter(settings, tables, use, code).write();
}

} // namespace wmlab
