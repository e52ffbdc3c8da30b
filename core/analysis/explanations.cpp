#include "core/analysis/explanations.h"

#include "core/analysis/inputs.h"
#include "core/analysis/join_explanations.h"
#include "core/engine/passing_events.h"
#include "core/io/time_text.h"
#include "core/io/tr.h"
#include "core/query/attempts.h"
#include "core/query/naming.h"
#include "core/query/narration.h"

#include <QRegularExpression>

namespace wmlab {
namespace {

/// Who made a watermark, and from which record.
struct Maker {
    Lane input;
    std::optional<std::size_t> row;
};

class Explainer {
public:
    explicit Explainer(const Run& run) : m_run(run), m_op(run.stage()), m_text(run.scenario()) {}

    Explanation record(std::size_t row) const;
    Explanation step(std::size_t index) const;
    Explanation result(std::size_t index) const;
    QString mover(std::size_t index) const;
    QStringList reading(std::size_t row) const;

private:
    QString time(Millis time) const { return m_text.time(time); }
    QString name(const Lane& input) const { return inputText(m_run.scenario(), input); }
    QString arrival(std::size_t row) const { return time(m_run.input().at()[row]); }

    Explanation sourceRecord(std::size_t row) const;
    Explanation dropped(std::size_t row) const;
    QString joined(std::size_t row) const;
    Explanation partitionRecord(std::size_t row) const;
    Explanation recovery(std::size_t index) const;
    std::optional<Maker> makerOf(std::size_t index) const;
    std::optional<SourceStep> riseTo(const Lane& input, std::size_t index) const;
    std::optional<std::size_t> recordBehind(const Lane& input, const SourceStep& rise) const;
    std::vector<Lane> idleBelow(const InputStep& step) const;
    QString origin(std::size_t row) const;
    QString cause(const Result& result) const;
    QString arithmetic(const Strategy& strategy, Millis timestamp) const;
    QString waited(const Result& result, QStringList& exact) const;

    const Run& m_run;
    const Stage& m_op;
    TimeText m_text;
};

/// The input's own step that brought it to the watermark of the stage's step, in that attempt and no later.
std::optional<SourceStep> Explainer::riseTo(const Lane& input, std::size_t index) const {
    const InputStep& step = m_run.steps()[index];
    const Column<SourceStep>& steps = stepsOf(m_run.source(), input);
    std::size_t first = 0;
    for (const Attempt& later : m_run.history().laterAttempts) {
        if (const InputStep& failure = m_run.steps()[later.failureStep]; later.failureStep < index)
            first = countUpTo(steps, failure.at, failure.records);
    }
    std::size_t end = countUpTo(steps, step.at, step.records);
    while (end > first && steps[end - 1].standing != Standing::Changed)
        --end;
    // Readers speak in turn, so within one tick the minimum may be a value that its owner is about to leave.
    const std::size_t reached =
        steps.partitionPoint([&](const auto& s) { return s.watermark < step.watermark; }, first, end);
    return reached < end && steps[reached].watermark == step.watermark ? std::optional(steps[reached]) : std::nullopt;
}

std::optional<std::size_t> Explainer::recordBehind(const Lane& input, const SourceStep& rise) const {
    const EventLog& log = m_run.input();
    if (rise.records > 0) {
        const Record last = log[rise.records - 1];
        if (last.route.kind == RecordKind::Watermark && last.ts == rise.watermark && input.partition >= 0 &&
            laneOf(m_run, rise.records - 1) == input)
            return rise.records - 1;
    }
    const Strategy& strategy = m_run.settings().streams[input.stream].strategy;
    if (!strategy.isPeriodic() && !strategy.isPunctuated())
        return std::nullopt;
    for (std::size_t row = rise.records; row-- > 0;) {
        if (m_run.timestampOf(row) - strategy.distance(m_run.settings().api) == rise.watermark && log[row].isEvent() &&
            laneOf(m_run, row) == input)
            return row;
    }
    return std::nullopt;
}

std::optional<Maker> Explainer::makerOf(std::size_t index) const {
    const InputStep& step = m_run.steps()[index];
    const Generators generators(m_run.settings());
    std::optional<std::pair<Lane, SourceStep>> best;
    for (std::size_t generator = 0; generator < generators.size(); ++generator) {
        const Lane& input = generators[generator];
        const std::optional<SourceStep> rise = riseTo(input, index);
        if (rise && (!best || (input.stream == step.stream && input.reader == step.reader)))
            best = {input, *rise};
    }
    return best ? std::optional(Maker{best->first, recordBehind(best->first, best->second)}) : std::nullopt;
}

std::vector<Lane> Explainer::idleBelow(const InputStep& step) const {
    const Generators generators(m_run.settings());
    std::vector<Lane> inputs;
    for (std::size_t index = 0; index < generators.size(); ++index) {
        const SourceStep state = stateAt(stepsOf(m_run.source(), generators[index]), step.at, step.records);
        if (state.idle && state.hasReader() && state.watermark < step.watermark)
            inputs.push_back(generators[index]);
    }
    return inputs;
}

QString Explainer::mover(std::size_t index) const {
    if (m_run.stageIndex() > 0)
        return Explainer(m_run.atStage(0)).mover(index);
    const InputStep& step = m_run.steps()[index];
    if (step.cause == StepCause::Finish)
        return Tr::tr("The input ended, and that sends the highest watermark there is.");
    if (step.isRecovery() || step.watermark != m_run.source().steps[index].watermark)
        return Tr::tr("SQL's windows keep their watermark in the checkpoint, and this one came from there.");
    const std::optional<Maker> maker = makerOf(index);
    const QString watermark = time(step.watermark);
    QString sentence;
    if (step.watermark == kMaxWatermark && m_run.input().hasBeginsOrEnds()) {
        sentence =
            Tr::tr("Every reader that was not idle had finished, and that sends the highest watermark there is.");
    } else if (!maker || !maker->row) {
        sentence = Tr::tr("The script of %1 moved the watermark to %2.")
                       .arg(name(maker ? maker->input : Lane{step.stream, step.reader}), watermark);
    } else if (m_run.input()[*maker->row].isEvent()) {
        sentence = Tr::tr("Event %1, which arrived on %2 at %3, moved the watermark to %4.")
                       .arg(eventName(m_run, *maker->row), name(maker->input), arrival(*maker->row), watermark);
    } else {
        sentence = Tr::tr("The source itself sent watermark %1 on %2.").arg(watermark, name(maker->input));
    }
    const std::vector<Lane> idle = idleBelow(step);
    if (idle.empty())
        return sentence;
    const QString ignored =
        idle.size() == 1 ? Tr::tr("%1 was idle and no longer counted.") : Tr::tr("%1 were idle and no longer counted.");
    return paragraph({sentence, capitalized(ignored.arg(inputsText(m_run.scenario(), idle)))});
}

QString Explainer::arithmetic(const Strategy& strategy, Millis timestamp) const {
    QStringList terms{time(timestamp)};
    if (strategy.usesDelay())
        terms << durationText(strategy.delay);
    const bool lastMillisecond = strategy.distance(m_run.settings().api) > (strategy.usesDelay() ? strategy.delay : 0);
    if (lastMillisecond)
        terms << durationText(1);
    const QString sum =
        terms.join(QStringLiteral(" − ")) + " = " + time(timestamp - strategy.distance(m_run.settings().api));
    if (m_run.settings().api == Api::Sql)
        return Tr::tr("Timestamp less delay: %1. SQL takes off no last millisecond.").arg(sum);
    if (!lastMillisecond)
        return Tr::tr("Timestamp less delay: %1. This older assigner takes off no last millisecond.").arg(sum);
    return (strategy.usesDelay()
                ? Tr::tr("Timestamp less delay: %1. The last millisecond lets an event exactly that late still count.")
                : Tr::tr("%1. The last millisecond lets another event with the same timestamp still count."))
        .arg(sum);
}

Explanation Explainer::step(std::size_t index) const {
    const InputStep& step = m_run.steps()[index];
    const QString reader = name({step.stream, step.reader});
    if (step.isRecovery())
        return recovery(index);
    if (step.isStatus && step.idle) {
        return {Tr::tr("The input went idle"),
                {Tr::tr("At %1, %2 was the last to go idle.").arg(time(step.at), reader),
                 Tr::tr("The watermark stands still until an input speaks again.")}};
    }
    if (step.isStatus)
        return {Tr::tr("The input is active again"), {Tr::tr("At %1, %2 spoke again.").arg(time(step.at), reader)}};
    if (step.cause == StepCause::Finish)
        return {Tr::tr("The input ended at %1").arg(time(step.at)),
                {Tr::tr("Each reader in turn sends the highest watermark there is, so every window fires.")}};

    Explanation explanation{Tr::tr("The watermark rose to %1").arg(time(step.watermark)), {mover(index)}};
    const std::optional<Maker> maker = makerOf(index);
    if (maker && maker->row && m_run.input()[*maker->row].isEvent()) {
        explanation.sentences << arithmetic(m_run.settings().streams[maker->input.stream].strategy,
                                            m_run.timestampOf(*maker->row));
    }
    if (maker && Generators(m_run.settings()).size() > 1 && idleBelow(step).empty())
        explanation.sentences << Tr::tr("The operator takes the lowest watermark among its inputs.");
    explanation.sentences << (step.cause == StepCause::Tick
                                  ? Tr::tr("It reached the operator on the tick at %1.")
                                  : Tr::tr("It reached the operator at %1, without waiting for a tick."))
                                 .arg(time(step.at));
    if (const Millis holdBack = holdBackOf(m_run.settings().api, m_op); holdBack > 0)
        explanation.sentences
            << Tr::tr("The join sends it on as %1, since a pair may be up to %2 older than the row that makes it.")
                   .arg(time(step.watermark - holdBack), durationText(holdBack));
    if (!step.isPassedOn())
        explanation.sentences << Tr::tr("The join still counted as idle, so Flink 1.20 did not send it on.");
    return explanation;
}

Explanation Explainer::recovery(std::size_t index) const {
    const InputStep& step = m_run.steps()[index];
    if (step.cause == StepCause::Checkpoint)
        return {Tr::tr("A checkpoint was taken at %1").arg(time(step.at)),
                {Tr::tr("It holds the offsets, windows, timers and rows. It does not hold the sources' watermarks.")}};
    const Restart& restart = restartOf(m_run, index);
    return {Tr::tr("The job failed at %1").arg(time(restart.at)),
            {restart.checkpoint
                 ? Tr::tr("At %1 it went on from the checkpoint of %2, and read again all that had come since.")
                       .arg(time(restart.upAt()), time(*restart.checkpoint))
                 : Tr::tr("At %1 it started with no state, and read everything again.").arg(time(restart.upAt())),
             Tr::tr("Every partition starts with no watermark, so the job has none until each has sent one.")}};
}

Explanation Explainer::partitionRecord(std::size_t row) const {
    const QString partition = name({m_run.input().route()[row].stream, 0, m_run.partitionOf(row)});
    if (m_run.input().route()[row].kind == RecordKind::Begin)
        return {capitalized(Tr::tr("%1 began at %2").arg(partition, arrival(row))),
                {Tr::tr("Until then it had no reader, and the watermark did not wait for it.")}};
    return {
        capitalized(Tr::tr("%1 ended at %2").arg(partition, arrival(row))),
        {Tr::tr(
            "It no longer holds the watermark. A reader whose partitions have all ended sends the highest one there is.")}};
}

/// What there is to say of a record that was not read just once, as it arrived.
QStringList Explainer::reading(std::size_t row) const {
    if (const std::optional<std::size_t> earlier = earlierReadingOf(m_run, row))
        return {
            (isTakenThisTime(m_run, row)
                 ? Tr::tr(
                       "It was dropped as late at %1. After the restart it was read again, and met a lower watermark.")
                 : Tr::tr("It was read at %1 too, before the restart."))
                .arg(arrival(*earlier))};
    const Millis since = m_run.stageIndex() == 0 ? m_run.arrivals().log().at()[m_run.inputRowOf(row)] : kMaxWatermark;
    if (since < m_run.input().at()[row])
        return {Tr::tr("It had waited in its partition since %1.").arg(time(since))};
    return {};
}

Explanation Explainer::sourceRecord(std::size_t row) const {
    const Record record = m_run.input()[row];
    if (record.route.kind >= RecordKind::Begin)
        return partitionRecord(row);
    const Lane input = laneOf(m_run, row);
    Explanation explanation{record.route.kind == RecordKind::Idle
                                ? Tr::tr("The source marked a partition idle")
                                : Tr::tr("The source sent watermark %1").arg(time(record.ts)),
                            {Tr::tr("It arrived on %1 at %2.").arg(name(input), arrival(row))}};
    if (input.partition < 0)
        explanation.sentences << Tr::tr("Watermarks are generated after the source, so it was ignored.");
    else if (m_run.watermarkMetBy(row + 1) == m_run.watermarkMetBy(row))
        explanation.sentences << Tr::tr("The operator's watermark did not move before the next record.");
    return explanation;
}

Explanation Explainer::dropped(std::size_t row) const {
    const Millis timestamp = m_run.timestampOf(row);
    const Millis closing = droppingWatermark(m_op, timestamp);
    const std::size_t step = m_run.firstStepReaching(closing, m_run.attemptOfRow(row)).value_or(0);
    const auto [start, end] = windowFor(m_op, timestamp);

    QString closed = Tr::tr("Its window %1 had closed at %2, when the watermark reached %3.");
    if (end <= timestamp)
        closed = Tr::tr("It lies in the gap after window %1, and at %2 the watermark had reached %3.");
    else if (mergesWindows(m_op))
        closed = Tr::tr("It touched no open session, and its own, %1, was over at %2, when the watermark reached %3.");
    else if (gridOf(m_op)->depth() > 1)
        closed = Tr::tr("The last of its windows, %1, had closed at %2, when the watermark reached %3.");
    Explanation explanation{Tr::tr("Event %1 was dropped").arg(eventName(m_run, row)),
                            {Tr::tr("It arrived at %1.").arg(arrival(row)),
                             closed.arg(m_text.window({start, end}), time(m_run.steps()[step].at), time(closing))},
                            true};
    if (m_run.lateness() > 0)
        explanation.sentences << Tr::tr("That includes %1 of allowed lateness.").arg(durationText(m_op.lateness));
    explanation.sentences << (m_run.stageIndex() > 0 ? origin(row) : mover(step));
    return explanation;
}

QString Explainer::origin(std::size_t row) const {
    const Run before = m_run.atStage(m_run.stageIndex() - 1);
    const Item result = m_run.resultBehind(row);
    if (result.kind == Item::Kind::Pair)
        return Tr::tr("It is a result of the join: %1.").arg(Narrator(before).pair(result.index));
    const std::uint32_t window = before.history().results[result.index].window;
    const QString name = windowText(before, window, before.history().windows[window].bounds());
    return (setsTimers(before.stage())
                ? Tr::tr("It is a result of %1 in stage %2, and has the timer's time as its timestamp.")
                : Tr::tr("It is a result of %1 in stage %2, and has that window's last millisecond as its timestamp."))
        .arg(name, QString::number(before.stageIndex()));
}

QString Explainer::joined(std::size_t row) const {
    if (setsTimers(m_op))
        return Tr::tr("It set a timer for %1.").arg(time(m_run.windowTimeOf(row) + m_op.after));
    const std::vector<TimeWindow> windows = m_run.windowsJoinedBy(row);
    if (windows.empty())
        return Tr::tr("It lies between two windows, since the slide is longer than the size.");
    if (mergesWindows(m_op))
        return Tr::tr("With it, its session spans %1.").arg(m_text.window(windows.front()));
    if (windows.size() == 1)
        return Tr::tr("It joined window %1.").arg(m_text.window(windows.front()));
    return Tr::tr("It joined %1 windows, from %2 to %3.")
        .arg(countText(windows.size()), m_text.window(windows.front()), m_text.window(windows.back()));
}

Explanation Explainer::record(std::size_t row) const {
    const Fate fate = m_run.fateOf(row);
    if (fate == Fate::NotEvent)
        return sourceRecord(row);
    if (joins(m_op))
        return explainJoinedRow(m_run, row);
    if (fate == Fate::Dropped)
        return dropped(row);
    const Millis watermark = m_run.watermarkMetBy(row);
    QString title = Tr::tr("Event %1 was on time");
    QStringList sentences;
    if (m_run.stageIndex() > 0) {
        sentences << origin(row)
                  << (watermark == kMinWatermark
                          ? Tr::tr("It arrived at %1, before any watermark.").arg(arrival(row))
                          : Tr::tr("It arrived at %1 and met watermark %2.").arg(arrival(row), time(watermark)));
    } else {
        const QString from = name(laneOf(m_run, row));
        sentences
            << (watermark == kMinWatermark
                    ? Tr::tr("It arrived on %1 at %2, before any watermark.").arg(from, arrival(row))
                    : Tr::tr("It arrived on %1 at %2 and met watermark %3.").arg(from, arrival(row), time(watermark)));
    }
    sentences << joined(row);
    if (m_run.settings().time == TimeCharacteristic::Processing) {
        title = Tr::tr("Event %1 was placed by the clock");
        sentences << Tr::tr("The operator's processing time was %1; the timestamp plays no part.")
                         .arg(time(m_run.windowTimeOf(row)));
    } else if (fate == Fate::NoWindow) {
        title = Tr::tr("Event %1 is in no window");
    } else if (fate == Fate::Refired) {
        title = Tr::tr("Event %1 fired its window");
        sentences << Tr::tr("The watermark had passed the window's end, but %1 of allowed lateness kept it open.")
                         .arg(durationText(m_op.lateness));
    } else if (fate == Fate::Behind) {
        title = Tr::tr("Event %1 was behind, and counted");
        sentences << (setsTimers(m_op)
                          ? Tr::tr("A process function takes every event, however late.")
                          : Tr::tr("Being behind the watermark drops nothing while a window is still open."));
    }
    return {title.arg(eventName(m_run, row)), sentences};
}

QString Explainer::waited(const Result& result, QStringList& exact) const {
    const Window& window = m_run.history().windows[result.window];
    // Lessons work out short waits to the millisecond.
    const auto waitFor = [&](Millis wait) { return wait < 2 * kMinute ? durationText(wait) : roughly(wait, exact); };
    const auto since = [&](std::size_t row) {
        return waitFor(saturatedDifference(result.at, m_run.input().at()[row]));
    };
    if (setsTimers(m_op))
        return Tr::tr("It waited %1 since event %2 set it.")
            .arg(since(window.firstRecord), eventName(m_run, window.firstRecord));
    const std::optional<std::size_t> passed = PassingEvents(m_run).firstTrusted(window.end);
    const Run first = m_run.atStage(0);
    if (result.cause == ResultCause::Watermark && passed && *passed < first.steps()[result.steps - 1].records)
        return Tr::tr("It waited %1 after event %2 first passed its end.")
            .arg(waitFor(saturatedDifference(result.at, first.input().at()[*passed])), eventName(first, *passed));
    return Tr::tr("It had been open for %1.").arg(since(window.firstRecord));
}

QString Explainer::cause(const Result& result) const {
    const Millis last = m_run.history().windows[result.window].end - 1;
    const Trigger trigger = triggerOf(m_op);
    switch (result.cause) {
    case ResultCause::Clock: return Tr::tr("Processing time passed %1.").arg(time(last));
    case ResultCause::Event:
        if (trigger.kind == TriggerKind::Count)
            return Tr::tr("Event %1 brought its trigger's count to %2.")
                .arg(eventName(m_run, result.records - 1), countText(trigger.count));
        return Tr::tr("Event %1 came after the watermark had passed its end, but within the allowed lateness.")
            .arg(eventName(m_run, result.records - 1));
    case ResultCause::Failure: return Tr::tr("The job failed, and only what was in a checkpoint came back.");
    case ResultCause::Watermark: break;
    }
    if (result.fires && result.early)
        return Tr::tr("Its trigger fires it every %1 of event time until its end.").arg(durationText(trigger.every));
    return Tr::tr("It needed watermark %1.").arg(time(last + (result.fires ? 0 : m_run.lateness())));
}

Explanation Explainer::result(std::size_t index) const {
    const Result& result = m_run.history().results[index];
    const Window& window = m_run.history().windows[result.window];
    const bool first = window.firstFiring == index;
    const std::optional<std::size_t> earlier = earlierFiringOf(m_run, result.window);
    const bool timer = setsTimers(m_op);
    QString title = first && !earlier ? Tr::tr("%1 fired") : Tr::tr("%1 fired again");
    if (!result.fires)
        title = Tr::tr("%1 closed");
    else if (result.early)
        title = Tr::tr("%1 fired early");
    Explanation explanation{capitalized(title.arg(windowText(m_run, result.window, window.bounds())))};
    QStringList& sentences = explanation.sentences;
    if (result.fires && !timer) {
        sentences << Tr::tr("At %1 it gave count %2 and sum %3.")
                         .arg(time(result.at), countText(result.count), QString::number(result.sum, 'g', 12));
    } else {
        sentences << Tr::tr("That was at %1.").arg(time(result.at));
    }
    sentences << cause(result);
    if (result.cause == ResultCause::Watermark)
        sentences << mover(result.steps - 1);
    if (first && earlier)
        sentences << Tr::tr("Before the restart it had fired at %1, with count %2. A sink gets both.")
                         .arg(time(m_run.history().results[*earlier].at),
                              countText(m_run.history().results[*earlier].count));
    if (result.cause == ResultCause::Failure)
        return explanation;
    if (!result.fires && triggerOf(m_op).kind == TriggerKind::Count)
        sentences << Tr::tr(
            "A count trigger does not fire at the end, so events since its last firing give no result.");
    if (const std::size_t missed = rowsMissedBy(m_run, result); missed > 0)
        sentences
            << Tr::tr(
                   "Rows that were still in Flink's buffer, and missed it: %1. That is the bug FLINK-36664 of windows with an offset.")
                   .arg(countText(missed));
    if (first && result.cause != ResultCause::Event)
        sentences << waited(result, explanation.exact);
    return explanation;
}

} // namespace

QString roughly(Millis duration, QStringList& exact) {
    QString rough = roughDurationText(duration);
    if (rough != durationText(duration))
        exact << Tr::tr("%1 is exactly %2").arg(rough, splitDurationText(duration));
    return rough;
}

Explanation explainRecord(const Run& run, std::size_t row) {
    Explanation explanation = Explainer(run).record(row);
    explanation.sentences << Explainer(run).reading(row);
    return explanation;
}

Explanation explainStep(const Run& run, std::size_t step) {
    Explanation explanation = Explainer(run.atStage(0)).step(step);
    if (run.stageIndex() > 0)
        explanation.sentences << Tr::tr("Each stage passes a watermark on after the results that it caused.");
    return explanation;
}

Explanation explainResult(const Run& run, std::size_t result) {
    return Explainer(run).result(result);
}

QString watermarkMover(const Run& run, std::size_t step) {
    return Explainer(run).mover(step);
}

std::size_t rowsMissedBy(const Run& run, const Result& result) {
    return run.settings().api == Api::Sql && run.stage().offset != 0 && result.cause != ResultCause::Failure
               ? run.history().windows[result.window].count - (result.fires ? result.count : 0)
               : 0;
}

Millis droppingWatermark(const Stage& op, Millis timestamp) {
    return typeOf(op.kind).lateFrom(op, timestamp) + (hasField(op.kind, &Stage::lateness) ? op.lateness : 0);
}

QString windowText(const Run& run, std::uint32_t window, TimeWindow bounds) {
    const TimeText text(run.scenario());
    QString name = setsTimers(run.stage()) ? Tr::tr("the timer for %1").arg(text.time(bounds.start))
                                           : Tr::tr("window %1").arg(text.window(bounds));
    const KeyTable& keys = run.keys();
    if (keys.size() < 2)
        return name;
    return Tr::tr("%1 of %2", "a window of a key").arg(name, keyText(keys.name(run.history().windows[window].key)));
}

QString withUnitsBound(QString text) {
    static const QRegularExpression beforeUnit(R"((?<=\d) (?=(ms|s|min|h|d)\b))");
    return text.replace(beforeUnit, QChar(QChar::Nbsp));
}

QString paragraph(const QStringList& sentences) {
    QString text;
    for (const QString& sentence : sentences) {
        // A full-width stop carries its own space.
        if (!text.isEmpty() && !text.endsWith(u'。'))
            text += u' ';
        text += sentence;
    }
    return text;
}

} // namespace wmlab
