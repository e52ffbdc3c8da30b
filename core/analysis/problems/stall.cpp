#include "core/analysis/problems/stall.h"

#include "core/analysis/explain/waiting.h"
#include "core/analysis/search.h"
#include "core/model/backlog.h"
#include "core/query/joins.h"

#include <cmath>

namespace wmlab {
namespace {

/// A result that came late weighs less than one that never came.
constexpr double kSlowWeight = 0.25;

/// The end of the input fires every window, and so hides what held them.
Run withoutFinish(const Run& run, const std::stop_token& stop) {
    Settings endless = run.settings();
    endless.finish = false;
    // A script close to its time limit can fail the second time.
    return tryRerun(run, endless, stop).value_or(run);
}

/// Starts from results that were overdue: the newest event had passed their end by the delay, and they had not come.
class HoldFinder {
public:
    HoldFinder(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop);
    std::vector<Finding> findAll();

private:
    struct Unfired {
        std::size_t windows = 0;
        std::size_t events = 0;
    };
    /// A generator or a whole stream, among others of its kind.
    struct Suspect {
        int stream;
        const Traffic& traffic;
        std::size_t peers;
        /// The median count of events among its peers.
        std::size_t usualEvents;
        std::function<SourceState(Millis)> stateAt;
    };
    struct HarmfulSilence {
        Silence silence;
        bool stalls;
    };

    Unfired unfiredUpTo(Millis watermark) const;
    bool holdsBack(const Suspect& suspect, Millis at, Millis lead) const;
    bool isUnusual(const Traffic& traffic, const Silence& silence, std::size_t occasions) const;
    bool isMostOfTheInput(Millis duration) const;
    std::optional<HarmfulSilence> harmfulSilence(const Suspect& suspect) const;
    void reportAtEnd(Cause cause, Facts facts, bool stalls, std::size_t harm = 0);
    void reportSilence(Cause cause, Facts facts, const HarmfulSilence& harmful);

    void unusedReaders(int stream);
    bool muteGenerators(int stream);
    bool wholeStream(int stream);
    void partitions(int stream);
    void rebalancedRows(int stream);
    void longInterval();
    void allQuiet();

    const Settings& m_settings;
    const TrafficSurvey& m_survey;
    /// At the first stage that waits for watermarks.
    Run m_run;
    Millis m_until;
    Millis m_maxWait = 0;
    std::optional<Waiting> m_waiting;
    /// The watermark that one generator over all events would have reached.
    Millis m_due = kMinWatermark;
    Unfired m_overdue;
    /// By stream, the indexes of its generators.
    std::vector<std::vector<std::size_t>> m_generators;
    /// Looking back reads the windows of that time, so only so many silences are examined.
    int m_looksLeft = 4;
    std::vector<Finding> m_findings;
};

HoldFinder::HoldFinder(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop)
    : m_settings(run.settings()), m_survey(survey), m_run(m_settings.finish ? withoutFinish(run, stop) : run),
      m_until(run.scenario().until()), m_generators(m_settings.streams.size()) {
    while (!resultsWaitForWatermarks(m_run) && m_run.stageIndex() + 1 < m_run.stageCount())
        m_run = m_run.atStage(m_run.stageIndex() + 1);
    m_maxWait = maxWaitFor(m_run.stage());
    m_waiting = firstWaiting(m_run, m_until);
    for (std::size_t stream = 0; stream < m_settings.streams.size(); ++stream)
        m_due =
            std::max(m_due, saturatedDifference(survey.byStream[stream].maxTs, m_settings.effectiveDelayOf(stream)));
    if (m_waiting && m_waiting->needsOfSources <= m_due)
        m_overdue = unfiredUpTo(m_due - m_run.heldBack());
    for (std::size_t index = 0; index < survey.generators.size(); ++index)
        m_generators[survey.generators[index].stream].push_back(index);
}

HoldFinder::Unfired HoldFinder::unfiredUpTo(Millis watermark) const {
    Unfired unfired;
    if (isJoin(m_run.stage())) {
        forEachHeldRow(m_run, m_until, [&](std::size_t row) {
            if (heldUntil(m_run, row).value_or(kMaxWatermark) < std::min(watermark, kMaxWatermark - 1) + 1 &&
                (!resultsWaitForWatermarks(m_run) || mayGiveResultAt(m_run, row, m_until)))
                unfired.windows = ++unfired.events;
        });
    }
    for (std::size_t index = 0; index < m_run.history().windows.size(); ++index) {
        const Window& window = m_run.history().windows[index];
        if (window.firstFiring == kNone && m_run.goneAt(window) == kMaxWatermark && window.end - 1 <= watermark) {
            ++unfired.windows;
            unfired.events += window.count;
        }
    }
    if (const std::optional<WindowGrid> grid = gridOf(m_run.stage()))
        unfired.events /= static_cast<std::size_t>(grid->depth());
    return unfired;
}

/// Whether the suspect counted towards the watermark at that time, and alone would have kept it more than a window
/// behind.
bool HoldFinder::holdsBack(const Suspect& suspect, Millis at, Millis lead) const {
    const SourceState state = suspect.stateAt(at);
    const Millis due = saturatedDifference(lead, m_settings.effectiveDelayOf(suspect.stream));
    return !state.idle && m_run.atStage(0).watermarkAt(at) <= state.watermark &&
           saturatedDifference(due, state.watermark) > m_maxWait;
}

/// Whether chance, at the input's own share of the events, would give such a silence in fewer than one of 20,000
/// inputs. That counts events and not time, so a quiet night is no silence. It must also be far longer than the input's
/// other pauses, since bursty traffic does not follow chance.
bool HoldFinder::isUnusual(const Traffic& traffic, const Silence& silence, std::size_t occasions) const {
    const double share =
        static_cast<double>(traffic.events) / static_cast<double>(m_survey.all.events - silence.others);
    const double surprise = -static_cast<double>(silence.others) * std::log1p(-std::min(share, 0.5));
    return surprise > std::log(20'000.0 * static_cast<double>(occasions)) &&
           silence.length() / 3 >= traffic.ordinaryPause();
}

bool HoldFinder::isMostOfTheInput(Millis duration) const {
    return duration >= saturatedDifference(m_survey.all.tail.to, m_settings.start) / 2;
}

/// A silence that holds results back is a fault if it is unusual for its input, if it lasts for most of the input, or
/// if the input is so much rarer than its peers that results always wait for it.
std::optional<HoldFinder::HarmfulSilence> HoldFinder::harmfulSilence(const Suspect& suspect) const {
    const Traffic& traffic = suspect.traffic;
    const bool hasIdleness = m_settings.streams[suspect.stream].strategy.idleness.has_value();
    // In a handful of events, the others must at least have had their turn.
    const auto isLong = [&](const Silence& silence) {
        return isMostOfTheInput(silence.length()) && silence.others >= suspect.peers;
    };
    const bool isRare =
        !hasIdleness && traffic.events * 20 < suspect.usualEvents &&
        saturatedDifference(m_until, m_settings.start) / static_cast<Millis>(traffic.events + 1) > m_maxWait;
    if (m_overdue.windows > 0 && holdsBack(suspect, m_until, m_survey.all.maxTs) &&
        suspect.stateAt(m_until).watermark < m_due) {
        const bool lasts = traffic.events == 0 || isLong(traffic.tail);
        const bool stopped = lasts || isUnusual(traffic, traffic.tail, suspect.peers);
        if (stopped || isRare)
            return HarmfulSilence{{traffic.tail.from, m_until, traffic.tail.others},
                                  lasts || (stopped && !hasIdleness)};
    }
    // With idleness on, a pause that ended was either cut short or is one that the user chose to wait for.
    const Silence& past = traffic.longest;
    if (!hasIdleness && past.length() > 0 && holdsBack(suspect, past.to - 1, past.lead) &&
        (isRare || (isLong(past) && past.length() > m_maxWait) || isUnusual(traffic, past, m_survey.all.events)))
        return HarmfulSilence{past, false};
    return std::nullopt;
}

void HoldFinder::reportAtEnd(Cause cause, Facts facts, bool stalls, std::size_t harm) {
    // The end of the input fires everything, so the place to look is just before it.
    const Millis at = m_settings.finish ? std::max(m_settings.start, m_until - 1) : m_until;
    m_findings.push_back({cause, std::move(facts),
                          static_cast<double>(std::max({harm, m_overdue.events, std::size_t{1}})), at,
                          m_waiting ? m_waiting->item : Item{}, m_run.stageIndex(), m_overdue.windows,
                          stalls && resultsWaitForWatermarks(m_run)});
}

void HoldFinder::reportSilence(Cause cause, Facts facts, const HarmfulSilence& harmful) {
    const Silence& silence = harmful.silence;
    if (silence.to == m_until)
        return reportAtEnd(cause, std::move(facts), harmful.stalls);
    const std::optional<Waiting> then = m_looksLeft-- > 0 ? firstWaiting(m_run, silence.to - 1) : std::nullopt;
    if (then && then->needsOfSources <= silence.lead - m_maxWait) {
        m_findings.push_back({cause, std::move(facts), kSlowWeight * static_cast<double>(silence.others),
                              silence.to - 1, then->item, m_run.stageIndex()});
    }
}

void HoldFinder::unusedReaders(int stream) {
    const Stream& spec = m_settings.streams[stream];
    // With idleness they hold the watermark only until the timeout.
    if (m_waiting && spec.readerCount() > spec.partitions && (!spec.strategy.idleness || m_overdue.windows > 0) &&
        !stateAt(statesOf(m_run.source(), {stream, spec.partitions}), m_until).idle)
        reportAtEnd(Cause::UnusedReader, facts::UnusedReaders{stream}, true, m_survey.all.events);
}

/// A marker or a script's watermark may simply not have been due yet, so they must have failed for most of the input.
bool HoldFinder::muteGenerators(int stream) {
    const Strategy& strategy = m_settings.streams[stream].strategy;
    const bool neverWill = strategy.kind == StrategyKind::None || strategy.isPeriodic();
    const bool awaitsFirstTick = saturatedDifference(m_until, m_settings.start) < m_settings.interval;
    if (!m_waiting || (strategy.isPeriodic() && m_settings.interval > 0) ||
        m_settings.hasSqlAssigner(m_settings.streams[stream]) ||
        (strategy.kind == StrategyKind::Script && awaitsFirstTick))
        return false;
    facts::MuteGenerators mute{stream, {}, kMinWatermark};
    for (const std::size_t index : m_generators[stream]) {
        const Traffic& traffic = m_survey.byGenerator[index];
        const SourceState state = stateAt(statesOf(m_run.source(), m_survey.generators[index]), m_until);
        const bool stuck =
            m_overdue.windows > 0 && isMostOfTheInput(saturatedDifference(traffic.tail.from, state.at)) &&
            saturatedDifference(saturatedDifference(traffic.maxTs, strategy.effectiveDelay(m_settings.api)),
                                state.watermark) > m_maxWait;
        const bool holds =
            state.idle ? m_run.watermarkAt(m_until) == kMinWatermark : state.watermark < m_waiting->needsOfSources;
        if (traffic.events > 0 && holds && (stuck || (neverWill && state.watermark == kMinWatermark))) {
            mute.watermark = mute.lanes.empty() ? state.watermark : mute.watermark;
            mute.lanes.push_back(m_survey.generators[index]);
        }
    }
    if (mute.lanes.empty())
        return false;
    if (stream == m_survey.mainStream())
        reportAtEnd(Cause::NoWatermarks, mute, true, mute.watermark == kMinWatermark ? m_survey.all.events : 0);
    else
        reportAtEnd(Cause::OtherStream, mute, true);
    return true;
}

bool HoldFinder::wholeStream(int stream) {
    // A stream whose records only wait to be read is not silent. partitions() looks at it.
    if (m_settings.streams.size() < 2 ||
        (m_run.reading().caughtUpAt() && m_survey.byStream[stream].events > 0 && m_overdue.windows == 0))
        return false;
    const Traffic& traffic = m_survey.byStream[stream];
    const Traffic& main = m_survey.byStream[m_survey.mainStream()];
    const Suspect suspect{stream, traffic, m_settings.streams.size(), main.events,
                          [&](Millis at) { return streamStateAt(m_run.atStage(0), stream, at); }};
    if (const std::optional<HarmfulSilence> harmful = harmfulSilence(suspect)) {
        reportSilence(Cause::OtherStream, facts::SilentStream{stream, harmful->silence}, *harmful);
        return true;
    }
    // It was that far behind even as it spoke, so this is no pause.
    const Millis behind = saturatedDifference(std::min(main.maxTs, traffic.leadAtLast), traffic.maxTs);
    if (m_overdue.windows == 0 || traffic.events == 0 || behind <= 5 * m_maxWait ||
        !holdsBack(suspect, m_until, main.maxTs))
        return false;
    reportAtEnd(Cause::OtherStream,
                facts::StreamBehind{stream, saturatedDifference(traffic.maxTs, traffic.minTs), behind},
                2 * m_overdue.events > m_survey.all.events);
    return true;
}

void HoldFinder::partitions(int stream) {
    std::vector<Millis> counts;
    std::vector<Millis> fronts;
    for (const std::size_t index : m_generators[stream]) {
        counts.push_back(static_cast<Millis>(m_survey.byGenerator[index].events));
        fronts.push_back(m_survey.byGenerator[index].maxTs);
    }
    // The median, which of two values is taken to be the higher.
    const double middle = counts.size() == 2 ? 1 : 0.5;
    const auto usualEvents = static_cast<std::size_t>(quantile(counts, middle));
    const Millis usualFront = quantile(fronts, middle);
    const Stream& spec = m_settings.streams[stream];
    std::vector<std::pair<HarmfulSilence, Lane>> silent;
    std::vector<std::pair<HarmfulSilence, facts::Backlog>> backlogs;
    for (const std::size_t index : m_generators[stream]) {
        const Traffic& traffic = m_survey.byGenerator[index];
        const Column<SourceState>& steps = statesOf(m_run.source(), m_survey.generators[index]);
        const Suspect suspect{stream, traffic, m_survey.generators.size(), usualEvents,
                              [&steps](Millis at) { return stateAt(steps, at); }};
        // Under placement `operator`, a reader with one partition is known to its user by that partition.
        Lane lane = m_survey.generators[index];
        if (lane.partition < 0 && lane.reader + spec.readerCount() >= spec.partitions)
            lane.partition = lane.reader;
        const std::optional<HarmfulSilence> harmful = harmfulSilence(suspect);
        const Millis behind = saturatedDifference(std::min(usualFront, traffic.leadAtLast), traffic.maxTs);
        // Disorder can leave a quiet partition behind for a few events in a row, but not for ten, or for most of them.
        const bool keepsTrailing = traffic.trailing >= std::clamp<std::size_t>(traffic.events / 2, 2, 10);
        // One or two old events after a pause may be stragglers.
        if (harmful && (harmful->silence.backlog >= 3 ||
                        waitingAt(m_run, m_survey.generators[index], harmful->silence.to - 1) > 0))
            backlogs.push_back(
                {*harmful,
                 {lane,
                  saturatedDifference(harmful->silence.to == m_until ? m_survey.all.maxTs : harmful->silence.lead,
                                      std::max(suspect.stateAt(harmful->silence.to + m_settings.interval).watermark,
                                               m_survey.all.minTs))}});
        else if (harmful)
            silent.emplace_back(*harmful, lane);
        else if (m_overdue.windows > 0 && keepsTrailing && behind > 5 * m_maxWait &&
                 holdsBack(suspect, m_until, usualFront))
            backlogs.push_back({{{m_until, m_until}, 2 * m_overdue.events > m_survey.all.events}, {lane, behind}});
    }
    const auto worstFirst = [&](const auto& each) {
        return std::pair(each.first.silence.to != m_until, -each.first.silence.length());
    };
    std::ranges::stable_sort(silent, {}, worstFirst);
    std::ranges::stable_sort(backlogs, {}, worstFirst);
    if (!silent.empty()) {
        facts::SilentPartitions found{{}, silent.front().first.silence};
        for (const auto& [harmful, lane] : silent)
            found.lanes.push_back(lane);
        reportSilence(Cause::SilentPartition, found, silent.front().first);
    }
    if (!backlogs.empty()) {
        backlogs.front().second.count = backlogs.size();
        reportSilence(Cause::Backlog, backlogs.front().second, backlogs.front().first);
    }
}

/// On a long feed the last window is often a row or two short, and that is no fault. It is one if a good part of the
/// input waits, or if a round of the generators usually takes longer than a window.
void HoldFinder::rebalancedRows(int stream) {
    if (m_overdue.windows == 0 || streamStateAt(m_run.atStage(0), stream, m_until).idle)
        return;
    const Traffic& traffic = m_survey.byStream[stream];
    const Millis enough = m_waiting->needsOfSources + m_settings.effectiveDelayOf(stream);
    const std::size_t generators = m_generators[stream].size();
    const auto passed = static_cast<std::size_t>(std::ranges::count_if(
        m_generators[stream], [&](std::size_t index) { return m_survey.byGenerator[index].maxTs >= enough; }));
    if (passed == 0 || passed == generators)
        return;
    const bool stalls = m_overdue.events * 4 >= m_survey.all.events;
    const Millis meanGap = saturatedDifference(traffic.maxTs, traffic.minTs) / static_cast<Millis>(traffic.events);
    if (stalls || (meanGap > m_maxWait / static_cast<Millis>(generators) &&
                   saturatedDifference(m_due, m_waiting->needsOfSources) > m_maxWait))
        reportAtEnd(Cause::RebalancedRows, facts::RebalancedRows{stream, generators, passed, enough, m_waiting->bounds},
                    stalls);
}

/// Ticks that are seconds apart and take a good part of a window, or that skip whole windows. It stands only if a
/// shorter interval proves to help.
void HoldFinder::longInterval() {
    const Millis interval = m_settings.interval;
    const std::optional<WindowGrid> grid = gridOf(m_run.stage());
    if ((interval <= kSecond || 4 * interval < m_maxWait) &&
        (interval <= Settings().interval || !grid || interval < 2 * grid->size))
        return;
    Finding finding{Cause::LongInterval, facts::LongInterval{},
                    static_cast<double>(m_overdue.events) + kSlowWeight * static_cast<double>(m_survey.all.events),
                    m_until};
    finding.stage = m_run.stageIndex();
    if (m_overdue.windows > 0) {
        finding.item = m_waiting->item;
    } else if (!m_run.history().results.empty()) {
        finding.at = m_run.history().results[0].at;
        finding.item = {Item::Kind::Window, m_run.history().results[0].window};
    }
    m_findings.push_back(finding);
}

/// The run goes on for much longer than the input ever paused, and for long enough that someone would notice.
void HoldFinder::allQuiet() {
    // A backlog's run goes on only so that all of it is read.
    if (m_settings.finish || !m_waiting || !resultsWaitForWatermarks(m_run) || isAllBacklog(m_run.scenario()) ||
        m_run.reading().unreadCount() > 0)
        return;
    const Millis last = m_survey.all.tail.to;
    const Millis quiet = saturatedDifference(m_until, last) - m_settings.interval;
    const Millis meanGap =
        saturatedDifference(last, m_run.reading().log().at()[0]) / static_cast<Millis>(m_survey.all.events);
    const bool idle = !m_run.steps().empty() && m_run.steps().back().idle;
    if ((quiet / 2 <= m_survey.all.longest.length() && quiet / 10 <= meanGap) ||
        (!idle && quiet <= std::min(m_maxWait, 10 * kSecond)))
        return;
    const Unfired open = unfiredUpTo(kMaxWatermark);
    // Other causes explain the windows that were already due, and have a fix.
    m_findings.push_back({Cause::AllQuiet, facts::AllQuiet{last, open.windows, sourceShortBy(m_run, *m_waiting)},
                          m_findings.empty() ? static_cast<double>(open.events) : 0, m_until, m_waiting->item,
                          m_run.stageIndex()});
}

std::vector<Finding> HoldFinder::findAll() {
    if (!waitsForWatermarks(m_run) || m_survey.all.events == 0)
        return {};
    for (int stream = 0; stream < std::ssize(m_settings.streams); ++stream) {
        unusedReaders(stream);
        if (muteGenerators(stream) || wholeStream(stream))
            continue;
        if (m_run.scenario().input.eventsNamePartitions(stream))
            partitions(stream);
        else
            rebalancedRows(stream);
    }
    longInterval();
    allQuiet();
    return std::move(m_findings);
}

} // namespace

std::vector<Finding> findHolds(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop) {
    return HoldFinder(run, survey, stop).findAll();
}

std::vector<Finding> findStalls(const Run& run, const TrafficSurvey& survey, const std::stop_token& stop) {
    std::vector<Finding> stalls = findHolds(run, survey, stop);
    std::erase_if(stalls, [](const Finding& finding) { return !finding.stalls; });
    std::ranges::stable_sort(stalls, std::greater(), &Finding::harm);
    return stalls;
}

std::optional<Finding> stallOf(const Run& run, const std::stop_token& stop) {
    const Run first = run.atStage(0);
    const std::vector<Finding> stalls = findStalls(first, TrafficSurvey(first, stop), stop);
    return stalls.empty() ? std::nullopt : std::optional(stalls.front());
}

} // namespace wmlab
