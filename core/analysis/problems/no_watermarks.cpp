#include "core/analysis/problems/detectors.h"
#include "core/analysis/problems/other_stream.h"

namespace wmlab {
namespace {

/// Generators that see events, and whose watermark does not follow them.
struct NoWatermarks : Problem {
    int stream = 0;
    bool isMainStream = true;
    std::vector<Lane> inputs;
    /// The watermark of the first of them.
    Millis watermark = kMinWatermark;

    QString cause() const override { return isMainStream ? "no-watermarks" : "other-stream"; }
    bool isAtTheSources() const override { return true; }

    QString reason(const Wording& words) const {
        const Strategy& strategy = words.settings.streams[stream].strategy;
        if (watermark != kMinWatermark)
            return Tr::tr("The watermark of %1 has stayed at %2, although its events kept coming.")
                .arg(words.name(inputs.front()), words.time(watermark));
        if (strategy.kind == StrategyKind::None)
            return Tr::tr("There is no watermark strategy, so no watermark comes from %1.").arg(words.names(inputs));
        if (strategy.isPunctuated())
            return Tr::tr("Only events with the key %1 emit a watermark, and none came on %2.")
                .arg(keyText(strategy.key.value_or("")), words.names(inputs));
        if (words.settings.interval == 0)
            return Tr::tr("The strategy emits periodically, and a watermark interval of 0 turns that off.");
        return Tr::tr("The script never emitted a watermark that follows the events of %1.").arg(words.names(inputs));
    }

    ProblemText describe(Wording& words) const override {
        if (!isMainStream)
            return otherStreamText(words, stream, reason(words));
        return {Tr::tr("Nothing emits a watermark"),
                {reason(words), Tr::tr("Event time does not advance, and Flink reports no error.")}};
    }

    Proposals proposeFixes(const Examination& examination, const Settings& from) const override {
        Proposals proposals;
        if (!isMainStream) {
            const Millis silence = examination.survey.byStream[stream].lastSilence.length();
            proposals.push_back(proposeIdleness(examination, from, stream, silence).front());
        }
        for (const Millis delay : likelyDelays(examination)) {
            Settings& periodic = proposals.emplace_back(from);
            Strategy& strategy = periodic.streams[stream].strategy;
            if (!strategy.isPeriodic())
                strategy = {.delay = std::max(strategy.delay, delay), .idleness = strategy.idleness};
            if (periodic.interval == 0)
                periodic.interval = Settings().interval;
        }
        return proposals;
    }
};

bool mayFailToEmit(const Holds& holds, const Stream& stream) {
    const Settings& settings = holds.settings;
    if (stream.strategy.kind == StrategyKind::Script)
        return !settings.hasSqlAssigner(stream) &&
               saturatedDifference(holds.until, settings.start) >= settings.interval;
    const bool emitsPeriodically = stream.strategy.isPeriodic() && settings.interval > 0;
    return !settings.hasSqlAssigner(stream) && !emitsPeriodically;
}

bool failsToEmit(const Holds& holds, const Strategy& strategy, const Traffic& traffic, const SourceState& state) {
    const bool holdsResults = state.idle ? holds.run.watermarkAt(holds.until) == kMinWatermark
                                         : state.watermark < holds.waiting->needsOfSources;
    if (traffic.events == 0 || !holdsResults)
        return false;
    if (state.watermark == kMinWatermark && (strategy.kind == StrategyKind::None || strategy.isPeriodic()))
        return true;
    // A marker event or a script's watermark may only not be due yet, so it must be missing for most of the input.
    const Millis due = saturatedDifference(traffic.maxTs, strategy.effectiveDelay(holds.settings.api));
    return holds.overdue.windows > 0 &&
           holds.isMostOfTheInput(saturatedDifference(traffic.lastSilence.from, state.at)) &&
           saturatedDifference(due, state.watermark) > holds.maxWait;
}

} // namespace

StreamIs findNoWatermarks(Holds& holds, int stream) {
    const Stream& source = holds.settings.streams[stream];
    if (!holds.waiting || !mayFailToEmit(holds, source))
        return StreamIs::StillSuspect;
    const auto problem = std::make_shared<NoWatermarks>();
    for (const std::size_t index : holds.generatorsOf[stream]) {
        const Lane& input = holds.survey.generators[index];
        const SourceState state = stateAt(statesOf(holds.run.source(), input), holds.until);
        if (!failsToEmit(holds, source.strategy, holds.survey.byGenerator[index], state))
            continue;
        if (problem->inputs.empty())
            problem->watermark = state.watermark;
        problem->inputs.push_back(input);
    }
    if (problem->inputs.empty())
        return StreamIs::StillSuspect;
    problem->stream = stream;
    problem->isMainStream = stream == holds.survey.mainStream();
    if (problem->isMainStream && problem->watermark == kMinWatermark)
        problem->harm = static_cast<double>(holds.survey.all.events);
    holds.addAtEnd(problem, true);
    return StreamIs::Explained;
}

} // namespace wmlab
