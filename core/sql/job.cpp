#include "core/sql/job.h"

#include "core/engine/operators/stage_type.h"
#include "core/formats/validation.h"
#include "core/sql/input.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QTimeZone>

namespace wmlab {
namespace sql {
namespace {

/// Turns a planned query and the SET statements before it into a job.
class JobMaker {
public:
    JobMaker(Relation query, const Options& configuration, const QString& script)
        : m_query(std::move(query)), m_configuration(configuration), m_script(script) {}

    SqlJob make(int line) {
        if (m_query.stages.empty())
            refuse(line);
        readConfiguration();
        for (std::size_t index = 0; index < m_query.scans.size(); ++index)
            addInput(plannedInput(m_query, index, m_script));
        shareIdleness();
        align();
        for (const PlannedStage& planned : m_query.stages)
            addStage(planned);
        check();
        leaveOutUnread(m_query, m_configuration);
        addRemarks();
        return std::move(m_job);
    }

private:
    [[noreturn]] void refuse(int line) const {
        const std::optional<MissingOperator>& missing = m_query.end ? m_query.end : m_query.skipped;
        QStringList sentences{missing ? Tr::tr("The lab cannot run %1.").arg(missing->name)
                                      : Tr::tr("The query has no window aggregation and no join on time.")};
        if (m_query.end && !m_query.end->why.isEmpty())
            sentences << m_query.end->why;
        else
            sentences << Tr::tr(
                "The lab runs TUMBLE, HOP, CUMULATE and SESSION with GROUP BY, and interval, window and temporal joins.");
        for (const Scan& scan : m_query.scans) {
            if (scan.table->rowTime.isEmpty() && !sentences.back().contains("WATERMARK"))
                sentences << Tr::tr("The table %1 has no WATERMARK clause.").arg(scan.table->name);
        }
        throw errorAt(missing ? missing->line : line, sentences.join(u' '));
    }

    void readConfiguration() {
        if (m_configuration.is("execution.runtime-mode", "batch"))
            throw errorAt(m_configuration.value("execution.runtime-mode")->line,
                          Tr::tr("Batch mode has no watermarks, so the lab cannot run it. Remove this SET."));
        if (m_query.time->role == Attribute::Role::ProcTime)
            m_job.time = TimeCharacteristic::Processing;
        m_job.interval = m_configuration.duration("pipeline.auto-watermark-interval");
        m_job.parallelism = m_configuration.count("table.exec.resource.default-parallelism");
        if (!m_job.parallelism)
            m_job.parallelism = m_configuration.count("parallelism.default");
        anchor("pipeline.auto-watermark-interval");
        anchor("parallelism.default");
        anchor("table.exec.source.idle-timeout");
        leaveOutIf("table.exec.mini-batch.enabled", "true");
        leaveOutIf("table.exec.emit.early-fire.enabled", "true");
        leaveOutIf("table.exec.emit.late-fire.enabled", "true");
        leaveOutIf("table.optimizer.agg-phase-strategy", "TWO_PHASE");
    }

    void anchor(ReadableKey key) {
        if (const Token* value = m_configuration.value(key))
            m_job.anchors.insert({key.text, anchorOf({value, 1})});
    }

    void leaveOutIf(ReadableKey key, const char* value) {
        if (m_configuration.is(key, value))
            m_query.leaveOut(m_configuration.value(key)->line,
                             Tr::tr("The option %1 affects time, and the lab does not run it.").arg(key.text),
                             Matters::Always);
    }

    void addInput(const PlannedInput& planned) {
        SqlInput input = planned.input;
        std::optional<Millis>& idleness = input.strategy.idleness;
        if (!idleness)
            idleness = m_configuration.duration("table.exec.source.idle-timeout");
        if (idleness == 0)
            idleness.reset();
        if (!input.readers)
            input.readers = m_job.parallelism;
        if (planned.delayAnchor)
            m_job.anchors.insert(
                {QString("streams[%1].strategy.delay").arg(m_job.inputs.size()), *planned.delayAnchor});
        if (planned.isUpsert)
            m_job.upsertLine = m_query.scans[m_inputs.size()].table->line;
        m_inputs.push_back(planned);
        m_job.inputs.push_back(input);
    }

    /// The engine has one idle timeout for all streams if one of them generates watermarks after the source.
    void shareIdleness() {
        const auto afterSource = std::ranges::find(m_job.inputs, Placement::Operator, &SqlInput::placement);
        if (afterSource == m_job.inputs.end())
            return;
        for (std::size_t index = 0; index < m_job.inputs.size(); ++index) {
            SqlInput& input = m_job.inputs[index];
            if (input.strategy.idleness == afterSource->strategy.idleness)
                continue;
            input.strategy.idleness = afterSource->strategy.idleness;
            m_query.leaveOut(
                m_query.scans[index].table->line,
                Tr::tr("The lab gives %1 the idle timeout of the job, and not its own.").arg(input.columns.name),
                Matters::Always);
        }
    }

    void align() {
        const auto first =
            std::ranges::find_if(m_inputs, [](const PlannedInput& each) { return each.alignmentGroup != nullptr; });
        if (first == m_inputs.end())
            return;
        const auto isLikeFirst = [&](const PlannedInput& each) {
            return each.alignmentGroup != nullptr && each.alignmentGroup->text == first->alignmentGroup->text &&
                   each.alignment == first->alignment;
        };
        if (std::ranges::all_of(m_inputs, isLikeFirst))
            m_job.alignment = first->alignment;
        else
            m_query.leaveOut(
                first->alignmentGroup->line,
                Tr::tr("The lab runs watermark alignment only if all tables have the same group, drift and interval."),
                Matters::Always);
    }

    /// Flink starts windows on a TIMESTAMP_LTZ by the session's time zone, just as if they had an offset.
    void alignToZone(PlannedStage& planned) {
        const bool isLocal = m_job.time == TimeCharacteristic::Processing ||
                             std::ranges::any_of(m_inputs, [](const PlannedInput& each) { return each.time.isLocal; });
        const bool isSessionClock =
            std::ranges::any_of(m_inputs, [](const PlannedInput& each) { return each.time.isSessionClock; });
        const Token* name = m_configuration.value("table.local-time-zone");
        const Millis period = windowPeriodOf(planned.stage);
        if ((!isLocal && !isSessionClock) || period <= 0)
            return;
        const bool anyZoneWouldDo = kHour % period == 0;
        if (name == nullptr) {
            if (!anyZoneWouldDo)
                m_query.notes.emplace_back(
                    planned.line,
                    Tr::tr(
                        "These windows start by the time zone of the session. The script sets no table.local-time-zone, so the lab uses UTC."));
            return;
        }
        const QTimeZone zone(QString(name->text).replace("GMT", "UTC").toUtf8());
        if (!zone.isValid())
            throw errorAt(name->line,
                          Tr::tr("“%1” is not a time zone. Use an IANA name such as Asia/Shanghai.").arg(name->text));
        if (isLocal && zone.id() != "UTC")
            m_job.zone = zone.id();
        const QDateTime recently(QDate(2025, 1, 15), QTime(0, 0), QTimeZone::utc());
        const bool changesClocks = zone.hasDaylightTime() && zone.nextTransition(recently).atUtc.isValid();
        if (changesClocks && (isSessionClock || !anyZoneWouldDo))
            m_query.leaveOut(name->line,
                             Tr::tr("The lab does not follow the daylight saving time of %1.").arg(name->text),
                             Matters::Always);
        const Millis shift = zone.standardTimeOffset(recently) * kSecond % period;
        if (shift != 0)
            shiftWindows(planned, shift, name->text, isLocal);
    }

    /// The time after which the pattern of windows repeats. Sessions and most joins have no pattern.
    static Millis windowPeriodOf(const Stage& stage) {
        if (const std::optional<WindowGrid> grid = gridOf(stage))
            return grid->slide;
        return stage.kind == StageKind::WindowJoin ? stage.size : 1;
    }

    void shiftWindows(PlannedStage& planned, Millis shift, const QString& zone, bool isLocal) {
        Stage& stage = planned.stage;
        const std::optional<WindowGrid> grid = gridOf(stage);
        if (!isLocal || !grid || (grid->cumulateStep > 0 && (stage.offset - shift) % grid->cumulateStep != 0))
            return m_query.leaveOut(
                planned.line, Tr::tr("The lab starts these windows by UTC, and not by the time zone %1.").arg(zone),
                Matters::Always);
        const Millis written = stage.offset;
        stage.offset = (written - shift) % grid->slide;
        if (const auto offset = planned.anchors.find("offset"); offset != planned.anchors.end())
            offset->second.shift = written - stage.offset;
        m_query.notes.emplace_back(
            planned.line,
            Tr::tr("Windows on a TIMESTAMP_LTZ start by the time zone %1. The lab runs that as an offset of %2.")
                .arg(zone, durationText(stage.offset)));
    }

    void addStage(PlannedStage planned) {
        Stage& stage = planned.stage;
        alignToZone(planned);
        // Flink takes any offset, and one that is larger by whole slides gives the same windows.
        if (const std::optional<WindowGrid> grid = gridOf(stage); grid && grid->slide > 0)
            stage.offset %= grid->slide;
        const bool hasUnevenSlide =
            stage.kind == StageKind::Sliding && stage.slide > 0 && stage.size % stage.slide != 0;
        if (planned.isGroupWindow && (hasUnevenSlide || stage.offset != 0))
            useDataStreamApi(planned.line);
        stage.parallelism = m_job.parallelism.value_or(1);
        for (const auto& [field, anchor] : planned.anchors)
            m_job.anchors.insert({QString("stages[%1].%2").arg(m_job.stages.size()).arg(field), anchor});
        m_job.stages.push_back(stage);
    }

    /// The operator of the older GROUP BY windows has no slices, and works as the DataStream API's does. That shows
    /// with an uneven slide or an offset. The API is a setting of the whole job, so the run is exact only if the job
    /// has no other part that differs between the two.
    void useDataStreamApi(int line) {
        m_job.api = Api::DataStream;
        const QString what = Tr::tr(
            "This older form of window works as in the DataStream API, so the lab runs the job by the rules of that API.");
        if (m_query.stages.size() == 1 && m_job.inputs.size() == 1 && m_job.inputs[0].placement == Placement::Source)
            m_query.notes.emplace_back(line, what);
        else
            m_query.leaveOut(line, what, Matters::Always);
    }

    void addRemarks() {
        for (const Relation::Omission& omission : m_query.omissions) {
            const bool isBeforeAStage = omission.stagesBefore < m_job.stages.size();
            const bool matters =
                omission.matters == Matters::Always || (omission.matters == Matters::BeforeAStage && isBeforeAStage);
            m_job.leftOut.add({omission.line, omission.what, matters});
        }
        std::ranges::stable_sort(m_query.notes, {}, &std::pair<int, QString>::first);
        for (const auto& [line, text] : m_query.notes)
            m_job.notes << Tr::tr("Line %1: %2").arg(QString::number(line), text);
        m_job.notes.removeDuplicates();
    }

    void check() const {
        try {
            validate(m_job.appliedTo({}));
        } catch (const InputError& error) {
            const JsonPath path = error.place<JsonPath>().value_or(JsonPath());
            const std::size_t stage = path.indexIn(JsonPath("stages")).value_or(0);
            throw errorAt(m_query.stages[stage].line, error.problem());
        }
    }

    Relation m_query;
    OptionReader m_configuration;
    const QString& m_script;
    SqlJob m_job;
    std::vector<PlannedInput> m_inputs;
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
        // Like SQL, the legacy strategies do not subtract 1 ms from the watermark.
        if (api == Api::DataStream)
            stream.strategy.kind =
                stream.strategy.isPunctuated() ? StrategyKind::LegacyPunctuated : StrategyKind::LegacyBounded;
    }
    return settings;
}

} // namespace wmlab
