#include "core/sql/input.h"

#include "core/engine/history/join_history.h"
#include "core/sql/expressions.h"
#include "core/text/tr.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace wmlab::sql {
namespace {

Options withHints(const Scan& scan) {
    Options options = scan.hints;
    options.insert(scan.table->options.begin(), scan.table->options.end());
    return options;
}

class InputPlanner {
public:
    InputPlanner(Relation& query, std::size_t index, const QString& script)
        : m_query(query), m_index(static_cast<qsizetype>(index)), m_table(*query.scans[index].table),
          m_options(withHints(query.scans[index])), m_script(script) {}

    PlannedInput plan() {
        const QString connector = (m_options.text("connector") + m_options.text("connector.type")).toLower();
        choosePlacement(connector);
        checkForChangelog(connector);
        if (!m_table.watermark.empty())
            readWatermark();
        readScanOptions();
        readNames();
        chooseTime();
        chooseKeyAndValue();
        leaveOutUnread(m_query, m_options);
        return m_planned;
    }

private:
    void choosePlacement(const QString& connector) {
        Placement& placement = m_planned.input.placement;
        if (connector.startsWith("kafka") || connector == "upsert-kafka") {
            placement = Placement::Source;
        } else if (connector == "filesystem" || connector == "datagen") {
            placement = Placement::Operator;
        } else if (m_options.hasKeyStartingWith("scan.watermark.")) {
            placement = Placement::Source;
            m_query.leaveOut(
                m_table.line,
                Tr::tr(
                    "The connector “%1” is not known. The lab assumes that it generates watermarks in the source, as Kafka's does.")
                    .arg(connector),
                Matters::Always);
        } else {
            placement = Placement::Operator;
            m_query.leaveOut(
                m_table.line,
                Tr::tr(
                    "The connector “%1” is not known. The lab assumes that watermarks are generated after the source, as for files.")
                    .arg(connector),
                Matters::Always);
        }
    }

    void checkForChangelog(const QString& connector) {
        static const QRegularExpression changelog("debezium|canal|maxwell|ogg|changelog|upsert|cdc");
        // There, an update is just a new version.
        m_planned.isUpsert = connector == "upsert-kafka" && m_index == kRight &&
                             m_query.stages.front().stage.kind == StageKind::TemporalJoin;
        const Token* connectorOption = m_planned.isUpsert ? nullptr : m_options.value("connector");
        for (const Token* option : {connectorOption, m_options.value("format"), m_options.value("value.format")}) {
            if (option != nullptr && option->text.toLower().contains(changelog))
                m_query.leaveOut(
                    option->line,
                    Tr::tr("The table %1 is a changelog. The lab counts its updates and deletes as inserts.")
                        .arg(m_table.name),
                    Matters::Always);
        }
    }

    void readWatermark() {
        Tokens expression = unwrapped(m_table.watermark);
        const int line = expression.empty() ? m_table.line : expression[0].line;
        if (const std::size_t then = find(expression, {"THEN"});
            startsWith(expression, {"CASE"}) && then < expression.size()) {
            m_query.leaveOut(line, Tr::tr("The watermark is a CASE, and the lab uses its first branch for every row."),
                             Matters::Always);
            expression = expression.subspan(then + 1);
            expression = expression.first(
                std::min({find(expression, {"WHEN"}), find(expression, {"ELSE"}), find(expression, {"END"})}));
        }
        const Shifted watermark = shiftedOf(expression);
        if (pathOf(watermark.base).join(u'.').compare(m_table.rowTime, Qt::CaseInsensitive) != 0 || watermark.shift > 0)
            throw errorAt(
                line,
                Tr::tr(
                    "The lab can only run a WATERMARK that is the time minus an interval. For %1, write it like this: %2 - INTERVAL '5' SECOND.")
                    .arg(m_table.name, m_table.rowTime));
        m_planned.input.strategy.delay = -watermark.shift;
        const SqlAnchor base = anchorOf(watermark.base);
        m_planned.delayAnchor = {expression.front().begin, expression.back().end,
                                 m_script.sliced(base.begin, base.end - base.begin), -1};
    }

    /// Reads the option, and remembers its place so that a slider can change it.
    const Token* anchor(ReadableKey key) {
        const Token* value = m_options.value(key);
        if (value != nullptr)
            m_planned.input.options[key.text] = anchorOf({value, 1});
        return value;
    }

    void readScanOptions() {
        SqlInput& input = m_planned.input;
        if (m_table.with != nullptr && !m_table.with->inner.empty())
            input.optionsBegin = m_table.with->inner.front().begin;
        anchor("scan.parallelism");
        input.readers = m_options.count("scan.parallelism");
        const Token* boundedMode = m_options.value("scan.bounded.mode");
        if (boundedMode != nullptr && !m_options.is("scan.bounded.mode", "unbounded"))
            m_query.leaveOut(boundedMode->line,
                             Tr::tr("The option scan.bounded.mode ends the input, and the lab does not run that."),
                             Matters::Always);

        const Token* group = anchor("scan.watermark.alignment.group");
        anchor("scan.watermark.alignment.max-drift");
        anchor("scan.watermark.alignment.update-interval");
        anchor("scan.watermark.emit.strategy");
        anchor("scan.watermark.idle-timeout");
        if (input.placement == Placement::Operator) {
            if (m_options.hasKeyStartingWith("scan.watermark."))
                m_query.notes.emplace_back(m_table.line, Tr::tr("This connector ignores the scan.watermark options."));
            return;
        }
        input.strategy.idleness = m_options.duration("scan.watermark.idle-timeout");
        if (m_options.is("scan.watermark.emit.strategy", "on-event"))
            input.strategy.kind = StrategyKind::Punctuated;
        if (const std::optional<Millis> drift = m_options.duration("scan.watermark.alignment.max-drift")) {
            m_planned.alignmentGroup = group;
            m_planned.alignment = {
                *drift, m_options.duration("scan.watermark.alignment.update-interval").value_or(Alignment().every)};
        }
    }

    void readNames() {
        SqlInput& input = m_planned.input;
        const QStringList topics =
            (m_options.text("topic") + u';' + m_options.text("connector.topic")).split(u';', Qt::SkipEmptyParts);
        input.columns.name = m_table.name;
        input.columns.topics = topics;
        input.streamName = topics.size() == 1 ? topics.front() : m_table.name;
        input.names = topics + QStringList{m_table.name, QFileInfo(fileNameIn(m_options.text("path"))).baseName()};
        input.names.removeAll({});
        for (const ColumnDefinition& column : m_table.columns) {
            if (column.kind == ColumnDefinition::Kind::Physical)
                input.columns.fields << column.name;
        }
    }

    void chooseTime() {
        if (m_table.rowTime.isEmpty())
            return;
        try {
            m_planned.time = timeColumnOf(m_table);
        } catch (const InputError&) {
            // A job on processing time does not use the column.
            if (m_query.time->role != Attribute::Role::ProcTime)
                throw;
        }
        TableColumns& columns = m_planned.input.columns;
        columns.time = m_planned.time.field;
        columns.byRecordTime = m_planned.time.isRecordTime;
        columns.unit = m_planned.time.unit;
        columns.timeFormat = m_planned.time.pattern;
        columns.dropsMilliseconds = m_planned.time.dropsMilliseconds;
    }

    QString fieldFor(const Attribute& attribute) const {
        const QString column = attribute.origins.value(m_index);
        return column.isEmpty() ? QString() : fieldOf(m_table, column);
    }

    void chooseKeyAndValue() {
        TableColumns& columns = m_planned.input.columns;
        const PlannedStage& first = m_query.stages.front();
        for (const Attribute& key : first.keys) {
            if (const QString field = fieldFor(key); !field.isEmpty())
                columns.keys << field;
            else if (!key.isComputed && key.constant.isEmpty())
                m_query.leaveOut(first.line,
                                 Tr::tr("The lab leaves %1 out of the key, because it is not a field of %2.")
                                     .arg(key.name, m_table.name),
                                 Matters::Always);
        }
        columns.keys.removeDuplicates();
        // With EXCEPT_KEY these fields are not in the payload. Together they are the Kafka record's key.
        const QStringList inRecordKey = m_options.text("key.fields").split(u';');
        columns.byRecordKey = m_options.is("value.fields-include", "EXCEPT_KEY") &&
                              std::ranges::is_permutation(columns.keys, inRecordKey);
        if (columns.byRecordKey)
            columns.keys = {"key"};
        if (m_query.summed)
            columns.value = fieldFor(*m_query.summed);
    }

    Relation& m_query;
    qsizetype m_index;
    const Table& m_table;
    OptionReader m_options;
    const QString& m_script;
    PlannedInput m_planned;
};

} // namespace

PlannedInput plannedInput(Relation& query, std::size_t index, const QString& script) {
    return InputPlanner(query, index, script).plan();
}

void leaveOutUnread(Relation& query, const OptionReader& options) {
    static const QRegularExpression affectsTime(
        R"(watermark|lateness|idle-timeout|time-characteristic|^topic-pattern$|^table\.exec\.interval-join\.|^execution\.type$)");
    // Only a temporal join lets its state expire. The other stages clear theirs by the watermark.
    const bool stateExpires = query.stages.front().stage.kind == StageKind::TemporalJoin;
    QStringList harmless;
    int firstLine = std::numeric_limits<int>::max();
    for (const auto& [key, value] : options.unread()) {
        if (key.contains(affectsTime) || (stateExpires && key == "table.exec.state.ttl")) {
            query.leaveOut(value->line, Tr::tr("The option %1 affects time, and the lab does not run it.").arg(key),
                           Matters::Always);
        } else {
            harmless << key;
            firstLine = std::min(firstLine, value->line);
        }
    }
    if (!harmless.isEmpty())
        query.leaveOut(firstLine, Tr::tr("Ignored options: %1").arg(harmless.join(", ")), Matters::Never);
}

} // namespace wmlab::sql
