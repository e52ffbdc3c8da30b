#include "core/analysis/explain/explanations.h"

#include "core/analysis/diagnosis/inputs.h"
#include "core/query/attempts.h"
#include "core/query/naming.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

/// Who made a watermark, and from which record.
struct Maker {
    Lane input;
    std::optional<std::size_t> row;
};

/// Traces a step of the watermark back to the input and the event that made it.
class StepExplainer {
public:
    explicit StepExplainer(const Run& run) : m_run(run), m_text(run.scenario()) {}

    Explanation step(std::size_t index) const;
    QString mover(std::size_t index) const;

private:
    QString time(Millis time) const { return m_text.time(time); }
    QString name(const Lane& input) const { return inputText(m_run.scenario(), input); }
    Explanation recovery(std::size_t index) const;
    std::optional<Maker> makerOf(std::size_t index) const;
    std::optional<SourceState> riseTo(const Lane& input, std::size_t index) const;
    std::optional<std::size_t> recordBehind(const Lane& input, const SourceState& rise) const;
    std::vector<Lane> idleBelow(const WatermarkStep& step) const;
    QString arithmetic(const Strategy& strategy, Millis timestamp) const;

    const Run& m_run;
    TimeText m_text;
};

/// The input's own step that brought it to the watermark of the stage's step, in that attempt and no later.
std::optional<SourceState> StepExplainer::riseTo(const Lane& input, std::size_t index) const {
    const WatermarkStep& step = m_run.steps()[index];
    const Column<SourceState>& steps = statesOf(m_run.source(), input);
    std::size_t first = 0;
    for (const Attempt& later : m_run.history().laterAttempts) {
        if (const WatermarkStep& failure = m_run.steps()[later.failureStep]; later.failureStep < index)
            first = countUpTo(steps, failure.at, failure.records);
    }
    std::size_t end = countUpTo(steps, step.at, step.records);
    while (end > first && steps[end - 1].phase != SourcePhase::Running)
        --end;
    // Readers speak in turn, so within one tick the minimum may be a value that its owner is about to leave.
    const std::size_t reached =
        steps.partitionPoint([&](const auto& s) { return s.watermark < step.watermark; }, first, end);
    return reached < end && steps[reached].watermark == step.watermark ? std::optional(steps[reached]) : std::nullopt;
}

std::optional<std::size_t> StepExplainer::recordBehind(const Lane& input, const SourceState& rise) const {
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
        if (m_run.timestampOf(row) - strategy.effectiveDelay(m_run.settings().api) == rise.watermark &&
            log[row].isEvent() && laneOf(m_run, row) == input)
            return row;
    }
    return std::nullopt;
}

std::optional<Maker> StepExplainer::makerOf(std::size_t index) const {
    const WatermarkStep& step = m_run.steps()[index];
    const Generators generators(m_run.settings());
    std::optional<std::pair<Lane, SourceState>> best;
    for (std::size_t generator = 0; generator < generators.size(); ++generator) {
        const Lane& input = generators[generator];
        const std::optional<SourceState> rise = riseTo(input, index);
        if (rise && (!best || (input.stream == step.stream && input.reader == step.reader)))
            best = {input, *rise};
    }
    return best ? std::optional(Maker{best->first, recordBehind(best->first, best->second)}) : std::nullopt;
}

std::vector<Lane> StepExplainer::idleBelow(const WatermarkStep& step) const {
    const Generators generators(m_run.settings());
    std::vector<Lane> inputs;
    for (std::size_t index = 0; index < generators.size(); ++index) {
        const SourceState state = stateAt(statesOf(m_run.source(), generators[index]), step.at, step.records);
        if (state.idle && state.hasReader() && state.watermark < step.watermark)
            inputs.push_back(generators[index]);
    }
    return inputs;
}

QString StepExplainer::mover(std::size_t index) const {
    if (m_run.stageIndex() > 0)
        return StepExplainer(m_run.atStage(0)).mover(index);
    const WatermarkStep& step = m_run.steps()[index];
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
                       .arg(eventName(m_run, *maker->row), name(maker->input), time(m_run.input().at()[*maker->row]),
                            watermark);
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

QString StepExplainer::arithmetic(const Strategy& strategy, Millis timestamp) const {
    QStringList terms{time(timestamp)};
    if (strategy.usesDelay())
        terms << durationText(strategy.delay);
    const bool lastMillisecond =
        strategy.effectiveDelay(m_run.settings().api) > (strategy.usesDelay() ? strategy.delay : 0);
    if (lastMillisecond)
        terms << durationText(1);
    const QString sum =
        terms.join(QStringLiteral(" − ")) + " = " + time(timestamp - strategy.effectiveDelay(m_run.settings().api));
    if (m_run.settings().api == Api::Sql)
        return Tr::tr("Timestamp less delay: %1. SQL takes off no last millisecond.").arg(sum);
    if (!lastMillisecond)
        return Tr::tr("Timestamp less delay: %1. This older assigner takes off no last millisecond.").arg(sum);
    return (strategy.usesDelay()
                ? Tr::tr("Timestamp less delay: %1. The last millisecond lets an event exactly that late still count.")
                : Tr::tr("%1. The last millisecond lets another event with the same timestamp still count."))
        .arg(sum);
}

Explanation StepExplainer::step(std::size_t index) const {
    const WatermarkStep& step = m_run.steps()[index];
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
    explanation.sentences << (step.cause == StepCause::PeriodicEmit
                                  ? Tr::tr("It reached the operator on the tick at %1.")
                                  : Tr::tr("It reached the operator at %1, without waiting for a tick."))
                                 .arg(time(step.at));
    if (const Millis holdBack = holdBackOf(m_run.settings().api, m_run.stage()); holdBack > 0)
        explanation.sentences
            << Tr::tr("The join sends it on as %1, since a pair may be up to %2 older than the row that makes it.")
                   .arg(time(step.watermark - holdBack), durationText(holdBack));
    if (!step.isPassedOn())
        explanation.sentences << Tr::tr("The join still counted as idle, so Flink 1.20 did not send it on.");
    return explanation;
}

Explanation StepExplainer::recovery(std::size_t index) const {
    const WatermarkStep& step = m_run.steps()[index];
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

} // namespace

Explanation explainStep(const Run& run, std::size_t step) {
    Explanation explanation = StepExplainer(run.atStage(0)).step(step);
    if (run.stageIndex() > 0)
        explanation.sentences << Tr::tr("Each stage passes a watermark on after the results that it caused.");
    return explanation;
}

QString watermarkMover(const Run& run, std::size_t step) {
    return StepExplainer(run).mover(step);
}

} // namespace wmlab
