#include "core/analysis/advice/advice.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/explain/waiting.h"
#include "core/analysis/search.h"
#include "core/base/limits.h"
#include "core/formats/api_rules.h"
#include "core/model/backlog.h"

namespace wmlab {
namespace {

using Candidates = std::vector<Settings>;

/// For each kind of finding, the settings that might mend it, likeliest first.
class Proposer {
public:
    Proposer(const Diagnosis& diagnosis, const Settings& from, std::size_t stage)
        : m_diagnosis(diagnosis), m_survey(diagnosis.survey), m_from(from), m_stage(stage) {}

    Candidates operator()(const facts::SilentPartitions& found) const {
        return idleness(found.lanes.front().stream, found.silence.length());
    }
    Candidates operator()(const facts::SilentStream& found) const {
        return idleness(found.stream, found.silence.length());
    }
    Candidates operator()(const facts::StreamBehind& found) const {
        const Traffic& traffic = m_survey.byStream[found.stream];
        return idleness(found.stream, std::max(traffic.longest.length(), traffic.tail.length()));
    }
    /// Idleness is what a user would try for a backlog, so it is proposed in order to show its harm.
    Candidates operator()(const facts::Backlog& found) const {
        return {idleness(found.lane.stream, wholeRun()).front()};
    }

    Candidates operator()(const facts::MuteGenerators& found) const {
        Candidates candidates;
        if (found.stream != m_survey.mainStream())
            candidates.push_back(idleness(found.stream, m_survey.byStream[found.stream].tail.length()).front());
        for (const Millis factor : {2, 10}) {
            Settings& settings = candidates.emplace_back(m_from);
            Strategy& strategy = settings.streams[found.stream].strategy;
            const Millis delay = m_survey.usualDisorder == 0 ? 0 : roundedUp(factor * m_survey.usualDisorder);
            if (!strategy.isPeriodic())
                strategy = {.delay = std::max(strategy.delay, delay), .idleness = strategy.idleness};
            settings.interval = settings.interval == 0 ? Settings().interval : settings.interval;
        }
        return candidates;
    }

    Candidates operator()(const facts::UnusedReaders& found) const {
        Settings fewer = m_from;
        fewer.streams[found.stream].readers = fewer.streams[found.stream].partitions;
        const Settings idle = idleness(found.stream, wholeRun()).front();
        // A recording cannot show an empty partition, and only idleness works with one too.
        return m_diagnosis.run.scenario().origin.arrivals == Arrivals::Given ? Candidates{fewer, idle}
                                                                             : Candidates{idle, fewer};
    }

    Candidates operator()(const facts::RebalancedRows& found) const {
        Settings one = m_from;
        one.streams[found.stream].partitions = 1;
        one.streams[found.stream].readers.reset();
        return {one};
    }

    Candidates operator()(const facts::LongInterval& /*found*/) const {
        Candidates shorter{m_from, m_from};
        shorter[0].interval = Settings().interval;
        shorter[1].interval = std::min(m_from.interval, kSecond);
        return shorter;
    }

    Candidates operator()(const facts::DayOffset& found) const {
        Settings shifted = m_from;
        shifted.stages.front().offset = found.offset.value_or(shifted.stages.front().offset);
        return {shifted};
    }

    Candidates operator()(const facts::IdleTooSoon& found) const {
        Candidates longer{m_from, m_from};
        for (std::size_t stream = 0; stream < found.pauses.size(); ++stream) {
            if (std::optional<Millis>& timeout = longer[0].streams[stream].strategy.idleness;
                timeout && found.pauses[stream] > 0) {
                timeout = std::max(*timeout, roundedUp(found.pauses[stream]));
                longer[1].streams[stream].strategy.idleness.reset();
                for (Settings& each : longer)
                    each = withIdlenessShared(each, stream);
            }
        }
        return longer;
    }

    Candidates operator()(const facts::OvertakenPartition& /*found*/) const {
        return {withSourcePlacement(m_from, m_diagnosis.run.input())};
    }
    Candidates operator()(const facts::LateTail& found) const {
        // Only the DataStream API's windows allow lateness.
        const bool hasLateness = m_from.api == Api::DataStream && !isJoin(m_from.stages.front());
        const auto keeping = [&](Millis need) { return hasLateness ? lateness(need) : longerDelay(need); };
        return {keeping(found.needs[1]), keeping(found.needs[0]), keeping(found.needs[2])};
    }
    Candidates operator()(const facts::LateResults& found) const {
        return {lateness(std::min(found.worst, limits::kDuration) + 1)};
    }

    Candidates operator()(const facts::Disorder& found) const {
        Candidates candidates;
        for (const Millis delay : found.delays)
            candidates.push_back(withDelay(withBoundedStrategies(m_from), roundedUp(delay)));
        if (candidates.empty()) {
            for (Stream& stream : candidates.emplace_back(m_from).streams) {
                if (stream.strategy.kind == StrategyKind::Script)
                    stream.strategy = {.delay = stream.strategy.delay, .idleness = stream.strategy.idleness};
            }
        }
        candidates.push_back(lateness(std::min(found.worst, limits::kDuration) + 1));
        return candidates;
    }

    Candidates operator()(const facts::MissedPairs& found) const {
        return {longerDelay(found.needs[1]), longerDelay(found.needs[0])};
    }
    Candidates operator()(const facts::LostWatermark& /*found*/) const {
        Settings newer = m_from;
        newer.flink = FlinkVersion::V2_2;
        return {newer};
    }
    Candidates operator()(const facts::RefiredWindows& /*found*/) const { return (*this)(facts::LostWatermark{}); }

    /// State is bounded by the drift, and by what is read between two reports. Catching up takes a report for each
    /// drift.
    Candidates operator()(const facts::StateGrowth& found) const {
        const Millis window = std::max(std::min(lengthOf(m_from.stages[m_stage]), found.drift / 10), kSecond);
        const Millis often = std::clamp<Millis>(m_from.interval, 100, Alignment().every);
        Candidates candidates;
        for (const Alignment alignment : {Alignment{roundedDown(std::max(found.drift / 20, window))},
                                          Alignment{roundedDown(std::max(found.drift / 50, window)), often},
                                          Alignment{roundedDown(std::max(found.drift / 200, window)), often}}) {
            Settings& aligned = candidates.emplace_back(m_from);
            aligned.alignment = alignment;
            for (Stream& stream : aligned.streams)
                stream.placement = Placement::Source;
        }
        return withTimeToRead(candidates);
    }
    Candidates operator()(const facts::AlignmentStall& found) const {
        Candidates candidates{idleness(found.holder.stream, wholeRun()).front(), m_from};
        candidates.back().alignment.reset();
        return withTimeToRead(candidates);
    }
    Candidates operator()(const facts::LatePartition& found) const { return {longerDelay(found.need)}; }
    Candidates operator()(const facts::InputEnded& /*found*/) const {
        Settings patient = m_from;
        for (Stream& stream : patient.streams)
            stream.strategy.idleness.reset();
        return {patient};
    }

    Candidates operator()(const facts::NoResults& found) const {
        if (found.reason != facts::NoResults::Reason::LongDelay)
            return {};
        return {withDelay(m_from, roundedUp(2 * m_survey.usualDisorder)),
                withDelay(m_from, roundedUp(10 * m_survey.usualDisorder))};
    }

    // No setting mends these.
    Candidates operator()(const facts::UnreadEvents& /*found*/) const { return {}; }
    Candidates operator()(const facts::RestartRepeats& /*found*/) const { return {}; }
    Candidates operator()(const facts::UnflushedRows& /*found*/) const { return {}; }
    Candidates operator()(const facts::WipedRows& /*found*/) const { return {}; }
    Candidates operator()(const facts::AllQuiet& /*found*/) const { return {}; }
    Candidates operator()(const facts::FutureTimestamps& /*found*/) const { return {}; }
    Candidates operator()(const facts::ZoneShift& /*found*/) const { return {}; }
    Candidates operator()(const facts::SecondsAsMillis& /*found*/) const { return {}; }

private:
    Candidates withTimeToRead(Candidates candidates) const {
        const Scenario& scenario = m_diagnosis.run.scenario();
        for (Settings& each : candidates)
            each.until = std::max(scenario.until(), timeToCatchUp({each, scenario.input}));
        return candidates;
    }

    Millis wholeRun() const { return saturatedDifference(m_diagnosis.run.scenario().until(), m_from.start); }

    /// Timeouts well inside the silence. The first is also well above the pauses of the busiest input, if it can be.
    Candidates idleness(int stream, Millis silence) const {
        const Millis longest = roundedDown(silence / 2);
        const Millis first = std::min(longest, usualTimeout(m_survey, stream, m_diagnosis.maxWait));
        Candidates candidates;
        for (const Millis timeout : {first, std::min(roundedUp(4 * first), longest), roundedDown(first / 4)}) {
            candidates.emplace_back(m_from).streams[stream].strategy.idleness = timeout;
            candidates.back() = withIdlenessShared(candidates.back(), static_cast<std::size_t>(stream));
        }
        return candidates;
    }

    Settings longerDelay(Millis more) const {
        return withDelay(m_from, roundedUp(currentDelay(m_from).value_or(0) + std::min(more, limits::kDuration)));
    }

    Settings lateness(Millis more) const {
        Settings lenient = m_from;
        Millis& lateness = lenient.stages[m_stage].lateness;
        lateness = roundedUp(lateness + more);
        return lenient;
    }

    const Diagnosis& m_diagnosis;
    const TrafficSurvey& m_survey;
    const Settings& m_from;
    std::size_t m_stage;
};

bool isAboutDrops(Cause cause) {
    return cause == Cause::OvertakenPartition || cause == Cause::IdleTooSoon || cause == Cause::DelayTooSmall ||
           cause == Cause::LateTail || cause == Cause::LateResult || cause == Cause::IdleBacklog ||
           cause == Cause::LatePartition || cause == Cause::InputEnded;
}

/// A change does harm if it drops a twentieth more of all events, drops a quarter as many as it frees, or loses a fifth
/// of the firings.
bool doesHarm(const Finding& finding, const Summary& after) {
    const Summary& before = finding.before;
    const std::size_t more = after.late - std::min(after.late, before.late);
    // Saving memory is never worth losing an event or a result.
    if (finding.cause == Cause::StateGrowth)
        return more > 0 || after.fired < before.fired;
    // Fewer firings are the aim here, since those results should never have come.
    if (finding.cause == Cause::InputEnded || std::holds_alternative<facts::RefiredWindows>(finding.facts))
        return more * 20 > before.events;
    return more * 20 > before.events || static_cast<double>(more) * 4 > finding.harm ||
           (after.fired < before.fired && (before.fired - after.fired) * 5 >= before.fired);
}

bool doesGood(const Finding& finding, const Summary& after, bool clearsState) {
    const Summary& before = finding.before;
    if (isAboutDrops(finding.cause))
        return after.late < before.late;
    if (finding.cause == Cause::StateGrowth)
        return 2 * after.peakState <= before.peakState;
    if (finding.cause == Cause::AlignmentStall)
        return after.unread < before.unread;
    if (std::holds_alternative<facts::RefiredWindows>(finding.facts))
        return after.fired < before.fired;
    if (finding.cause == Cause::MissedPairs)
        return after.behind < before.behind;
    // A wait that is a few ticks shorter is not worth a change.
    return finding.cause == Cause::DayOffset || after.fired > before.fired ||
           (clearsState && after.open < before.open) ||
           (before.robustWait && after.robustWait && *after.robustWait < 0.9 * *before.robustWait);
}

void tryCandidates(Diagnosis& diagnosis, Finding& finding, const Candidates& candidates) {
    for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
        if (*candidate == diagnosis.settings || std::find(candidates.begin(), candidate, *candidate) != candidate)
            continue;
        const std::optional<Summary> after = diagnosis.tryFigures(*candidate);
        if (after && doesHarm(finding, *after))
            finding.rejected.push_back({*candidate, *after});
        else if (after && doesGood(finding, *after, !resultsWaitForWatermarks(diagnosis.run.atStage(finding.stage))))
            finding.choices.push_back({*candidate, *after});
    }
    // Prefer the widest drift that cuts the peak to a fifth and leaves nothing unread, since it catches up soonest.
    if (finding.cause == Cause::StateGrowth)
        std::ranges::stable_sort(finding.choices, {}, [&](const Choice& choice) {
            return std::pair(choice.after.unread > finding.before.unread,
                             std::max(kStateCut * choice.after.peakState, finding.before.peakState));
        });
    // Prefer the first that was proposed, unless another frees the results and drops fewer events.
    else if (!isAboutDrops(finding.cause) && finding.cause != Cause::MissedPairs)
        std::ranges::stable_sort(finding.choices, {}, [](const Choice& choice) { return choice.after.late; });
}

} // namespace

void proveFixes(Diagnosis& diagnosis) {
    constexpr std::size_t kRunsEach = 4;
    std::vector<Finding>& findings = diagnosis.findings;
    const auto candidatesFor = [&](const Finding& finding, const Settings& from) {
        return std::visit(Proposer(diagnosis, from, finding.stage), finding.facts);
    };
    // Where runs are slow, only the worst findings get choices.
    const std::size_t runs = affordableRuns(diagnosis.run);
    const std::size_t affordable = runs == 0 ? 1 : std::max<std::size_t>(3, runs / kRunsEach);
    for (std::size_t index = 0; Finding & finding : findings) {
        finding.before = diagnosis.before;
        if (index++ >= affordable || finding.isMasked)
            continue;
        tryCandidates(diagnosis, finding, candidatesFor(finding, diagnosis.settings));
        if (!finding.choices.empty() || !finding.stalls || !finding.rejected.empty())
            continue;
        // Where several things hold the watermark, mending one shows no gain until the others are mended too.
        Settings all = diagnosis.settings;
        for (const Finding& other : findings) {
            if (const Candidates candidates = other.stalls ? candidatesFor(other, all) : Candidates();
                !candidates.empty())
                all = candidates.front();
        }
        tryCandidates(diagnosis, finding, {all});
    }
    // These are only suspicions until their fix proves them, unless nothing else says why events were dropped.
    const bool onlyOneIsAboutDrops = std::ranges::count_if(findings, isAboutDrops, &Finding::cause) == 1;
    std::erase_if(findings, [&](const Finding& finding) {
        if (finding.failsCheck() || (onlyOneIsAboutDrops && isAboutDrops(finding.cause)))
            return false;
        const auto* growth = std::get_if<facts::StateGrowth>(&finding.facts);
        const auto dropsFewer = [&](const Choice& choice) { return choice.after.late < finding.before.late; };
        return finding.choices.empty() &&
               (finding.cause == Cause::LongInterval || (growth != nullptr && !growth->livePeak) ||
                (finding.cause == Cause::OvertakenPartition && std::ranges::none_of(finding.rejected, dropsFewer)));
    });
}

Millis usualTimeout(const TrafficSurvey& survey, int stream, Millis maxWait) {
    const Traffic* busiest = &survey.byStream[survey.mainStream()];
    std::size_t most = 0;
    for (int partition = 0; partition < survey.generators.partitionsOf(stream); ++partition) {
        const Traffic& traffic = survey.byGenerator[survey.generators.indexOf(stream, partition)];
        // A few events say nothing of its usual pauses.
        if (traffic.events > std::max(most, 2 * traffic.pauses.size())) {
            most = traffic.events;
            busiest = &traffic;
        }
    }
    return roundedUp(std::max(2 * std::min(busiest->ordinaryPause(), kDay), maxWait / 2));
}

Millis roundedUp(Millis duration) {
    const Millis down = roundedDown(duration);
    if (down >= duration || down == limits::kDuration / kDay * kDay)
        return std::min(down, std::max<Millis>(duration, 0));
    return bisect(down, 2 * down, [down](Millis each) { return roundedDown(each) > down; });
}

Millis roundedDown(Millis duration) {
    duration = std::clamp<Millis>(duration, 1, limits::kDuration);
    for (const Millis unit : {kDay, kHour, kMinute, kSecond, Millis{100}, Millis{10}}) {
        const Millis count = duration / unit;
        // Minutes and seconds go 1 to 10, 15, 20, 30, 45.
        if (count > 10 && (unit == kMinute || unit == kSecond))
            return (count >= 45 ? 45 : count >= 30 ? 30 : count >= 20 ? 20 : count >= 15 ? 15 : 10) * unit;
        if (count > 0)
            return count * unit;
    }
    return duration;
}

} // namespace wmlab
