#include "core/sql/job.h"

#include "core/engine/operators/stage_type.h"
#include "core/formats/validation.h"
#include "core/sql/expressions.h"
#include "core/sql/relation.h"
#include "core/sql/time_column.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QFileInfo>

namespace wmlab {
namespace sql {
namespace {

const Token* optionOf(const Options& options, const char* key) {
    const auto found = options.find(key);
    return found != options.end() ? found->second : nullptr;
}

QString textOf(const Options& options, const char* key) {
    const Token* value = optionOf(options, key);
    return value != nullptr ? value->text : QString();
}

std::optional<Millis> durationIn(const Options& options, const char* key) {
    const Token* value = optionOf(options, key);
    return value != nullptr ? std::optional(durationOf(value->text, value->line)) : std::nullopt;
}

std::optional<int> countIn(const Options& options, const char* key) {
    const int count = textOf(options, key).toInt();
    return count > 0 ? std::optional(count) : std::nullopt;
}

class JobMaker {
public:
    JobMaker(Relation query, const Options& configuration, const QString& script)
        : m_query(std::move(query)), m_configuration(configuration), m_script(script) {}

    SqlJob make(int line) {
        if (m_query.stages.empty())
            refuse(line);
        if (m_query.end)
            m_query.passOver(*m_query.end);
        readConfiguration();
        m_job.time = m_query.time->role == Attribute::Role::ProcTime ? TimeCharacteristic::Processing
                                                                     : TimeCharacteristic::Event;
        for (qsizetype index = 0; index < std::ssize(m_query.scans); ++index)
            addInput(index);
        shareIdleness();
        align();
        for (const PlannedStage& planned : m_query.stages)
            addStage(planned);
        check();
        std::ranges::stable_sort(m_query.notes, {}, &std::pair<int, QString>::first);
        for (const auto& [noteLine, text] : m_query.notes)
            m_job.notes << Tr::tr("Line %1. %2").arg(QString::number(noteLine), text);
        m_job.notes.removeDuplicates();
        return std::move(m_job);
    }

private:
    [[noreturn]] void refuse(int line) const {
        const std::optional<Construct>& construct = m_query.end ? m_query.end : m_query.passed;
        QStringList sentences{construct ? Tr::tr("This is %1, which is not modelled.").arg(construct->name)
                                        : Tr::tr("The query has no window aggregation and no join on time.")};
        if (construct && !construct->why.isEmpty())
            sentences << construct->why;
        else
            sentences << Tr::tr(
                "The lab runs TUMBLE, HOP, CUMULATE and SESSION with GROUP BY, and interval, window and temporal joins.");
        for (const Scan& scan : m_query.scans) {
            if (scan.table->rowTime.isEmpty() && !sentences.back().contains("WATERMARK"))
                sentences << Tr::tr("The table %1 has no WATERMARK clause.").arg(scan.table->name);
        }
        throw errorAt(construct ? construct->line : line, sentences.join(u' '));
    }

    void readConfiguration() {
        if (textOf(m_configuration, "execution.runtime-mode").compare("batch", Qt::CaseInsensitive) == 0)
            throw errorAt(optionOf(m_configuration, "execution.runtime-mode")->line,
                          Tr::tr("Batch mode has no watermarks, and is not modelled. Remove this SET."));
        m_job.interval = durationIn(m_configuration, "pipeline.auto-watermark-interval");
        m_job.parallelism = countIn(m_configuration, "table.exec.resource.default-parallelism");
        m_job.parallelism = m_job.parallelism ? m_job.parallelism : countIn(m_configuration, "parallelism.default");
        for (const char* key :
             {"pipeline.auto-watermark-interval", "parallelism.default", "table.exec.source.idle-timeout"}) {
            if (const Token* value = optionOf(m_configuration, key))
                m_job.anchors[key] = anchorOf({value, 1});
        }
        for (const char* key : {"table.exec.mini-batch.enabled", "table.exec.emit.early-fire.enabled",
                                "table.exec.emit.late-fire.enabled"}) {
            if (textOf(m_configuration, key).compare("true", Qt::CaseInsensitive) == 0)
                m_query.passOver({optionOf(m_configuration, key)->line, key, Tr::tr("It changes when results come.")});
        }
    }

    Placement placementOf(const Table& table, const Options& options) {
        const QString connector =
            textOf(options, options.contains("connector") ? "connector" : "connector.type").toLower();
        if (connector.startsWith("kafka") || connector == "upsert-kafka")
            return Placement::Source;
        const auto first = options.lower_bound("scan.watermark.");
        const bool hasOwn = first != options.end() && first->first.startsWith("scan.watermark.");
        if (!QStringList{"filesystem", "datagen"}.contains(connector)) {
            m_query.passOver(
                {table.line, Tr::tr("the connector “%1”, which is not known").arg(connector),
                 hasOwn
                     ? Tr::tr(
                           "By its scan.watermark options, it is taken to make watermarks per partition, as Kafka's does.")
                     : Tr::tr("It is taken to leave watermarks to an operator, as the file system's does.")});
            return hasOwn ? Placement::Source : Placement::Operator;
        }
        if (hasOwn)
            m_query.passOver(
                {first->second->line, first->first, Tr::tr("This connector ignores the scan.watermark options.")});
        return Placement::Operator;
    }

    void readWatermark(const Table& table, SqlInput& input) {
        Tokens expression = unwrapped(table.watermark);
        const int line = expression.empty() ? table.line : expression[0].line;
        if (const std::size_t then = find(expression, {"THEN"});
            startsWith(expression, {"CASE"}) && then < expression.size()) {
            m_query.approximate(line, Tr::tr("Every row gives the watermark of the CASE's first branch."));
            expression = expression.subspan(then + 1);
            expression = expression.first(
                std::min({find(expression, {"WHEN"}), find(expression, {"ELSE"}), find(expression, {"END"})}));
        }
        const Shifted watermark = shiftedOf(expression);
        if (pathOf(watermark.base).join(u'.').compare(table.rowTime, Qt::CaseInsensitive) != 0 || watermark.shift > 0)
            throw errorAt(
                line,
                Tr::tr(
                    "The WATERMARK of %1 is not its time less an interval, and no other is modelled. Write it as in %2 - INTERVAL '5' SECOND.")
                    .arg(table.name, table.rowTime));
        input.strategy.delay = -watermark.shift;
        const SqlAnchor base = anchorOf(watermark.base);
        m_job.anchors[QString("streams[%1].strategy.delay").arg(m_job.inputs.size())] = {
            expression.front().begin, expression.back().end, m_script.sliced(base.begin, base.end - base.begin), -1};
    }

    void chooseColumns(const Table& table, qsizetype index, TableColumns& columns) {
        for (const ColumnDefinition& column : table.columns) {
            if (column.kind == ColumnDefinition::Kind::Physical)
                columns.fields << column.name;
        }
        const TimeColumn time = table.rowTime.isEmpty() ? TimeColumn{} : timeColumnOf(table, table.rowTime);
        columns.time = time.field;
        columns.byRecordTime = time.isRecordTime;
        columns.unit = time.unit();
        columns.timeFormat = time.pattern;
        if (m_job.time == TimeCharacteristic::Event && time.isApproximate)
            m_query.approximate(
                table.line,
                time.field.isEmpty()
                    ? Tr::tr("The time of %1 comes from no field, so the recording's own is used.").arg(table.name)
                    : Tr::tr("The time of %1 is taken from %2 as it is, without the rest of its expression.")
                          .arg(table.name, time.field));
        m_isLocal = m_isLocal || time.isLocal || m_job.time == TimeCharacteristic::Processing;
        const PlannedStage& first = m_query.stages.front();
        for (const Attribute& key : first.keys) {
            if (const QString field =
                    key.origins.value(index).isEmpty() ? QString() : fieldOf(table, key.origins[index]);
                !field.isEmpty())
                columns.keys << field;
            else
                m_query.approximate(
                    first.line,
                    Tr::tr("The key is without %1, which is no one field of %2.").arg(key.name, table.name));
        }
        columns.keys.removeDuplicates();
        // Such fields are not in the payload, and together they are the record's key.
        const QStringList ofKey = textOf(table.options, "key.fields").split(u';');
        columns.byRecordKey =
            textOf(table.options, "value.fields-include").compare("EXCEPT_KEY", Qt::CaseInsensitive) == 0 &&
            std::ranges::is_permutation(columns.keys, ofKey);
        if (columns.byRecordKey)
            columns.keys = {"key"};
        if (m_query.summed && !m_query.summed->origins.value(index).isEmpty())
            columns.value = fieldOf(table, m_query.summed->origins[index]);
    }

    void addInput(qsizetype index) {
        const Scan& scan = m_query.scans[static_cast<std::size_t>(index)];
        const Table& table = *scan.table;
        Options options = scan.hints;
        options.insert(table.options.begin(), table.options.end());
        SqlInput input{placementOf(table, options)};
        if (!table.watermark.empty())
            readWatermark(table, input);
        std::optional<Millis> timeout = durationIn(m_configuration, "table.exec.source.idle-timeout");
        if (input.placement == Placement::Source) {
            const std::optional<Millis> own = durationIn(options, "scan.watermark.idle-timeout");
            timeout = own ? own : timeout;
            if (textOf(options, "scan.watermark.emit.strategy").compare("on-event", Qt::CaseInsensitive) == 0)
                input.strategy.kind = StrategyKind::Punctuated;
            const std::optional<Millis> drift = durationIn(options, "scan.watermark.alignment.max-drift");
            if (const Token* group = optionOf(options, "scan.watermark.alignment.group"); group != nullptr && drift)
                m_aligned.push_back(
                    {group,
                     {*drift,
                      durationIn(options, "scan.watermark.alignment.update-interval").value_or(Alignment().every)}});
        }
        input.strategy.idleness = timeout > 0 ? timeout : std::nullopt;
        input.readers = options.contains("scan.parallelism") ? countIn(options, "scan.parallelism") : m_job.parallelism;
        input.columns.name = table.name;
        input.columns.topics =
            textOf(options, options.contains("topic") ? "topic" : "connector.topic").split(u';', Qt::SkipEmptyParts);
        input.streamName = input.columns.topics.size() == 1 ? input.columns.topics.front() : table.name;
        input.names = input.columns.topics + QStringList{table.name, QFileInfo(textOf(options, "path")).baseName()};
        input.names.removeAll({});
        chooseColumns(table, index, input.columns);
        for (const char* key : {"scan.watermark.idle-timeout", "scan.watermark.emit.strategy", "scan.parallelism",
                                "scan.watermark.alignment.group", "scan.watermark.alignment.max-drift",
                                "scan.watermark.alignment.update-interval"}) {
            if (const Token* value = optionOf(options, key))
                input.options[key] = anchorOf({value, 1});
        }
        input.optionsBegin = table.with != nullptr && !table.with->inner.empty() ? table.with->inner.front().begin : -1;
        m_job.inputs.push_back(std::move(input));
    }

    void shareIdleness() {
        const auto file = std::ranges::find(m_job.inputs, Placement::Operator, &SqlInput::placement);
        for (std::size_t index = 0; file != m_job.inputs.end() && index < m_job.inputs.size(); ++index) {
            if (std::exchange(m_job.inputs[index].strategy.idleness, file->strategy.idleness) !=
                file->strategy.idleness)
                m_query.approximate(
                    m_query.scans[index].table->line,
                    Tr::tr("Beside a table with watermarks per reader, %1 has the job's idle timeout, and not its own.")
                        .arg(m_job.inputs[index].columns.name));
        }
    }

    void align() {
        if (m_aligned.empty())
            return;
        const auto isLikeFirst = [this](const auto& each) {
            return each.first->text == m_aligned.front().first->text && each.second == m_aligned.front().second;
        };
        if (m_aligned.size() == m_job.inputs.size() && std::ranges::all_of(m_aligned, isLikeFirst))
            m_job.alignment = m_aligned.front().second;
        else
            m_query.passOver({m_aligned.front().first->line, Tr::tr("watermark alignment"),
                              Tr::tr("It is run only if all tables have the same group, drift and interval.")});
    }

    /// Windows on a TIMESTAMP_LTZ go by the session's zone, which Flink treats just as it does an offset.
    void alignToZone(Stage& stage, SqlAnchor& anchor, int line) {
        const Token* name = optionOf(m_configuration, "table.local-time-zone");
        const std::optional<WindowGrid> grid = gridOf(stage);
        const Millis period = grid ? grid->slide : stage.kind == StageKind::WindowJoin ? stage.size : 1;
        if (!m_isLocal || period <= 0)
            return;
        if (name == nullptr) {
            if (kHour % period != 0)
                m_query.notes.emplace_back(
                    line,
                    Tr::tr(
                        "Windows on a TIMESTAMP_LTZ start by the zone of the session, and the script sets no table.local-time-zone. They are run in UTC."));
            return;
        }
        const QTimeZone zone(QString(name->text).replace("GMT", "UTC").toUtf8());
        if (!zone.isValid())
            throw errorAt(name->line,
                          Tr::tr("“%1” is not a time zone. Use an IANA name such as Asia/Shanghai.").arg(name->text));
        m_job.zone = zone.id() == "UTC" ? QString() : zone.id();
        const QDateTime near(QDate(2025, 1, 15), QTime(0, 0), QTimeZone::utc());
        const Millis shift = zone.standardTimeOffset(near) * kSecond % period;
        if (shift == 0)
            return;
        if (!grid || (grid->cumulateStep > 0 && (stage.offset - shift) % grid->cumulateStep != 0))
            return m_query.approximate(line, Tr::tr("These windows start by UTC, and not by %1.").arg(name->text));
        const Millis written = std::exchange(stage.offset, (stage.offset - shift) % period);
        anchor.shift = written - stage.offset;
        m_query.notes.emplace_back(
            line,
            Tr::tr(
                "Windows on a TIMESTAMP_LTZ start by the clocks of %1, and not by UTC. That is run as an offset of %2.")
                .arg(name->text, durationText(stage.offset)));
        if (zone.hasDaylightTime() && zone.nextTransition(near).atUtc.isValid())
            m_query.approximate(line, Tr::tr("The offset is fixed, so it does not follow daylight saving time."));
    }

    void addStage(PlannedStage planned) {
        Stage& stage = planned.stage;
        SqlAnchor unused;
        alignToZone(stage, planned.anchors.contains("offset") ? planned.anchors["offset"] : unused, planned.line);
        // Flink takes any offset, and one that is whole slides larger gives the same windows.
        if (const std::optional<WindowGrid> grid = gridOf(stage); grid && grid->slide > 0)
            stage.offset %= grid->slide;
        // The older operator has no slices, and is the DataStream API's in all but name.
        if (planned.isGroupWindow && stage.kind == StageKind::Sliding && stage.slide > 0 &&
            stage.size % stage.slide != 0) {
            m_job.api = Api::DataStream;
            m_query.approximate(planned.line,
                                Tr::tr("A HOP whose size is no multiple of its slide is run by the DataStream API."));
        }
        stage.parallelism = m_job.parallelism.value_or(1);
        for (const auto& [field, anchor] : planned.anchors)
            m_job.anchors[QString("stages[%1].%2").arg(m_job.stages.size()).arg(field)] = anchor;
        m_job.stages.push_back(stage);
    }

    void check() const {
        try {
            validate(m_job.appliedTo({}));
        } catch (const InputError& error) {
            const std::size_t stage =
                error.place().startsWith("stages[") ? error.place().sliced(7).section(u']', 0, 0).toUInt() : 0;
            throw errorAt(m_query.stages[stage].line, error.problem());
        }
    }

    Relation m_query;
    const Options& m_configuration;
    const QString& m_script;
    SqlJob m_job;
    bool m_isLocal = false;
    /// For each table that is aligned, the name of its group.
    std::vector<std::pair<const Token*, Alignment>> m_aligned;
};

} // namespace

SqlJob jobOf(Relation query, int line, const Options& configuration, const QString& script) {
    return JobMaker(std::move(query), configuration, script).make(line);
}

} // namespace sql

Settings SqlJob::appliedTo(Settings settings) const {
    const int subtasks = parallelism.value_or(settings.stages.front().parallelism);
    settings.sql = script;
    settings.api = api;
    settings.time = time;
    settings.combine = Combine::Union;
    settings.alignment = alignment;
    settings.interval = interval.value_or(settings.interval);
    settings.zone = zone.isEmpty() ? settings.zone : zone.toStdString();
    settings.stages = stages;
    for (Stage& stage : settings.stages)
        stage.parallelism = subtasks;
    settings.streams.resize(inputs.size());
    for (std::size_t index = 0; const SqlInput& input : inputs) {
        Stream& stream = settings.streams[index++];
        stream.placement = input.placement;
        stream.strategy = input.strategy;
        stream.name = input.streamName.toStdString();
        if (input.readers && *input.readers != stream.readerCount())
            stream.readers = input.readers;
        // Like SQL, the legacy strategies take no last millisecond off the watermark.
        if (api == Api::DataStream)
            stream.strategy.kind =
                stream.strategy.isPunctuated() ? StrategyKind::LegacyPunctuated : StrategyKind::LegacyBounded;
    }
    return settings;
}

} // namespace wmlab
