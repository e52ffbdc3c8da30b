#include "core/analysis/advice/advice.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/explain/waiting.h"
#include "core/model/backlog.h"
#include "core/query/joins.h"

namespace wmlab {
namespace {

/// A job has failed if events came in this many windows since its last result. A healthy job needs two or three.
constexpr std::size_t kManyWindows = 10;
/// With sparse partitions or rare matches, results come at long intervals. Chance seldom makes the last interval this
/// many times the longest before it.
constexpr std::size_t kTimesTheLongestGap = 3;
/// A watermark delay up to this, or up to one window, is ordinary. An input that ends within it is only short.
constexpr Millis kOrdinaryDelay = kMinute;

/// Counts something, such as windows or events, in each gap between two results.
struct GapCounter {
    std::size_t sinceLastResult = 0;
    std::size_t longestEarlierGap = 0;
    std::size_t total = 0;

    void count() {
        ++sinceLastResult;
        ++total;
    }
    void onResult() { longestEarlierGap = std::max(longestEarlierGap, std::exchange(sinceLastResult, 0)); }
    bool isLastGapUnusual() const {
        return sinceLastResult >= kTimesTheLongestGap * longestEarlierGap || 2 * sinceLastResult >= total;
    }
};

/// Counts the windows of some clock in which an event came. A quiet night therefore counts for nothing.
class BusyWindows {
public:
    explicit BusyWindows(Millis length) : m_length(length) {}

    void ignoreUntil(Millis time) { m_nextWindow = std::max(m_nextWindow, time); }
    void onEvent(Millis time) {
        if (time < m_nextWindow)
            return;
        m_nextWindow = time - floorMod(time, m_length) + m_length;
        gaps.count();
    }
    bool areManyWithoutResult() const { return gaps.sinceLastResult >= kManyWindows && gaps.isLastGapUnusual(); }

    GapCounter gaps;

private:
    Millis m_length;
    Millis m_nextWindow = kMinWatermark;
};

bool hasNoWindows(const Stage& stage) {
    return !hasWindows(stage) && stage.kind != StageKind::WindowJoin;
}

/// The time between two results of a healthy job, up to the run's operator. Under a second it would be the periodic
/// emit that is measured. Timers and most joins have no windows, so theirs is held between 10 s and a minute.
Millis resultPeriod(const Run& run) {
    Millis period = kSecond;
    for (std::size_t index = 0; index <= run.stageIndex(); ++index) {
        const Stage& stage = run.settings().stages[index];
        if (const std::optional<WindowGrid> grid = gridOf(stage))
            period = std::max(period, grid->slice());
        else if (hasNoWindows(stage))
            period = std::max(period, std::clamp(lengthOf(stage), 10 * kSecond, kMinute));
        else
            period = std::max(period, lengthOf(stage));
    }
    return period;
}

/// What the operator did before its input ended. The end fires every window, which an endless source never does.
struct Output {
    std::size_t rowsTaken = 0;
    /// For each result, how many rows the operator had taken. Equal counts are listed once.
    std::vector<std::size_t> rowsBeforeResults;
    Millis lastMoment = 0;
};

Output outputBeforeTheEnd(const Run& run, Millis period) {
    const std::optional<std::size_t> finalStep = run.firstStepReaching(kMaxWatermark);
    Output output{run.input().size(), {}, run.scenario().until()};
    if (finalStep) {
        output.rowsTaken = run.steps()[*finalStep].records;
        output.lastMoment = run.steps()[*finalStep].at - 1;
    }
    // A run lasts one watermark interval longer than its input, which must not excuse an interval of many windows.
    if (run.settings().interval / period >= Millis{kManyWindows})
        output.lastMoment = std::min(output.lastMoment, run.scenario().lastArrival());

    const auto add = [&](std::size_t rows, std::size_t steps, Millis at) {
        const bool counts = steps <= finalStep.value_or(steps) && at <= output.lastMoment + 1;
        if (counts && (output.rowsBeforeResults.empty() || output.rowsBeforeResults.back() != rows))
            output.rowsBeforeResults.push_back(rows);
    };
    const StageHistory& history = run.history();
    for (std::size_t index = 0; index < history.results.size(); ++index) {
        if (const Result& result = history.results[index]; result.fires)
            add(result.records, result.steps, result.at);
    }
    for (std::size_t index = 0; index < history.join.matches.size(); ++index) {
        const Match& match = history.join.matches[index];
        add(match.records, match.steps, run.timeOf({Item::Kind::Match, index}));
    }
    return output;
}

/// How long the job itself asks each result to wait.
Millis intendedWait(const Run& run, const Output& output) {
    const Millis delay = currentDelay(run.settings()).value_or(0);
    const bool hasGivenResults = !output.rowsBeforeResults.empty();
    const bool isDelayAccepted = hasGivenResults || delay <= std::max(kOrdinaryDelay, lengthOf(run.stage()));
    const bool waitsForItsLength = hasNoWindows(run.stage()) && resultsWaitForWatermarks(run);
    return (isDelayAccepted ? delay : 0) + (waitsForItsLength ? lengthOf(run.stage()) : 0) + run.heldBack();
}

/// The row since which the next result has been waiting. A session waits only from its last event on.
std::size_t firstRowOfWait(const Run& run, const std::optional<Waiting>& waiting) {
    if (!waiting)
        return 0;
    if (waiting->isRow())
        return waiting->item.index;
    if (mergesWindows(run.stage()))
        return run.firstReaching(waiting->bounds.end - run.stage().gap).value_or(0);
    return run.history().windows[waiting->item.index].firstRecord;
}

/// What came since the operator's last result.
struct LastGap {
    /// Made-up arrival times are no clock, and a fast replay outruns its own, so event time is counted too.
    BusyWindows processingTime;
    BusyWindows eventTime;
    GapCounter events;
    std::size_t firstRow = 0;
    /// How far the greatest timestamp has moved in it.
    Millis eventTimeGained = 0;
    /// Events before the greatest timestamp entered its last window, and before it rose for the last time.
    std::size_t eventsBeforeLastWindow = 0;
    std::size_t eventsBeforeLastRise = 0;
};

LastGap measureLastGap(const Run& run, const Output& output, Millis period, std::size_t rowOfWait) {
    const EventLog& log = run.input();
    const Millis wait = intendedWait(run, output);
    // The versions of a temporal join's table give no results of their own.
    const bool onlyLeftSideCounts = run.stage().kind == StageKind::TemporalJoin;
    LastGap gap{BusyWindows(period), BusyWindows(period)};
    auto nextResult = output.rowsBeforeResults.begin();
    Millis maxTimestamp = kMinWatermark;
    Millis maxTimestampAtResult = kMinWatermark;
    const auto restart = [&](std::size_t row) {
        gap.processingTime.gaps.onResult();
        gap.eventTime.gaps.onResult();
        gap.events.onResult();
        gap.firstRow = row;
        maxTimestampAtResult = maxTimestamp;
    };
    for (std::size_t row = 0; row < output.rowsTaken; ++row) {
        const Route route = log.route()[row];
        if (route.kind == RecordKind::Event && (!onlyLeftSideCounts || route.stream == kLeft)) {
            const Millis arrival = log.at()[row];
            if (run.timestampOf(row) > maxTimestamp) {
                maxTimestamp = run.timestampOf(row);
                gap.eventsBeforeLastRise = gap.events.total;
            }
            if (gap.events.total == 0 || (row == rowOfWait && mergesWindows(run.stage())))
                restart(row);
            if (gap.events.total == 0 || row == rowOfWait) {
                gap.processingTime.ignoreUntil(arrival + wait);
                gap.eventTime.ignoreUntil(maxTimestamp + wait);
            }
            gap.processingTime.onEvent(arrival);
            // An event that no periodic emit has followed could not yet have caused a result.
            const std::size_t windowsBefore = gap.eventTime.gaps.total;
            if (arrival + run.settings().interval <= output.lastMoment + 1)
                gap.eventTime.onEvent(maxTimestamp);
            if (gap.eventTime.gaps.total > windowsBefore)
                gap.eventsBeforeLastWindow = gap.events.total;
            gap.events.count();
        }
        for (; nextResult != output.rowsBeforeResults.end() && *nextResult <= row + 1; ++nextResult)
            restart(row + 1);
    }
    gap.eventTimeGained = saturatedDifference(maxTimestamp, maxTimestampAtResult);
    return gap;
}

/// With assumed arrival times and timestamps that have stopped, no clock moves. Events are then the measure of time.
bool haveManyEventsComeInOneWindow(const LastGap& gap) {
    // The first and the last window may be incomplete, so fewer say nothing of the usual number of events.
    constexpr std::size_t kWindowsToLearnFrom = 3;
    const std::size_t windows = gap.eventTime.gaps.total;
    if (windows < kWindowsToLearnFrom) {
        const bool roseOnlyAtFirst = kManyWindows * gap.eventsBeforeLastRise < gap.events.total;
        return roseOnlyAtFirst && gap.processingTime.areManyWithoutResult();
    }
    const std::size_t inLastWindow =
        std::min(gap.events.total - gap.eventsBeforeLastWindow, gap.events.sinceLastResult);
    return inLastWindow * (windows - 1) >= kManyWindows * gap.eventsBeforeLastWindow && gap.events.isLastGapUnusual();
}

bool isTooLong(const LastGap& gap, const Run& run) {
    const Arrivals arrivals = run.scenario().origin.arrivals;
    if (gap.eventTime.areManyWithoutResult())
        return true;
    if (arrivals != Arrivals::Paced && gap.processingTime.areManyWithoutResult())
        return true;
    return arrivals != Arrivals::Given && run.stageIndex() == 0 && haveManyEventsComeInOneWindow(gap);
}

/// How far apart the newest timestamps of a join's two sides are, if that alone keeps their rows from matching.
std::optional<Millis> distanceBetweenSides(const Run& run, const TrafficSurvey& survey) {
    if (!isJoin(run.stage()) || run.stage().kind == StageKind::TemporalJoin)
        return std::nullopt;
    const Traffic& left = survey.byStream[kLeft];
    const Traffic& right = survey.byStream[kRight];
    if (left.events == 0 || right.events == 0)
        return std::nullopt;
    const Millis distance = saturatedDifference(std::max(left.maxTs, right.maxTs), std::min(left.maxTs, right.maxTs));
    const bool isFar = distance > lengthOf(run.stage()) + Millis{kManyWindows} * maxWaitFor(run.stage());
    return isFar ? std::optional(distance) : std::nullopt;
}

using Reason = facts::NoResults::Reason;

Reason reasonFor(const Run& run, const TrafficSurvey& survey, const LastGap& gap, Millis period,
                 const std::optional<Waiting>& waiting) {
    const Column<std::uint32_t>& late = run.history().late;
    const std::size_t dropped =
        late.size() - late.partitionPoint([&](std::uint32_t row) { return row < gap.firstRow; });
    if (distanceBetweenSides(run, survey))
        return Reason::SidesApart;
    if (2 * dropped > gap.events.sinceLastResult)
        return Reason::Dropped;
    if (triggerOf(run.stage()).kind == TriggerKind::Count)
        return Reason::Trigger;
    if (!resultsWaitForWatermarks(run))
        return Reason::NoMatch;
    if (!waiting)
        return Reason::Unknown;
    const Millis delay = currentDelay(run.settings()).value_or(0);
    if (saturatedDifference(survey.all.maxTs, waiting->needsOfSources) > delay + period)
        return Reason::Unknown;
    if (gap.eventTimeGained / period < Millis{kManyWindows} / 2)
        return Reason::TimestampsStopped;
    if (run.watermarkAt(waiting->at) < run.timestampOf(gap.firstRow))
        return Reason::LongDelay;
    return isJoin(run.stage()) ? Reason::NoMatch : Reason::Unknown;
}

std::optional<facts::NoResults> noResultsAt(const Run& run, const TrafficSurvey& survey) {
    const Millis period = resultPeriod(run);
    const Output output = outputBeforeTheEnd(run, period);
    const std::optional<Waiting> waiting = firstWaiting(run, output.lastMoment);
    const LastGap gap = measureLastGap(run, output, period, firstRowOfWait(run, waiting));
    const bool never = output.rowsBeforeResults.empty();
    const std::optional<Millis> distance = distanceBetweenSides(run, survey);
    if (!isTooLong(gap, run) && !(never && distance))
        return std::nullopt;
    return facts::NoResults{reasonFor(run, survey, gap, period, waiting), gap.events.sinceLastResult, never,
                            distance.value_or(gap.eventTimeGained)};
}

} // namespace

std::optional<Finding> findNoResults(const Diagnosis& diagnosis) {
    if (diagnosis.settings.time == TimeCharacteristic::Processing)
        return std::nullopt;
    // How long a backlog takes to read says nothing of the job, so it is judged as if it were read live.
    const Scenario& scenario = diagnosis.run.scenario();
    const Run run = scenario.hasBacklog() ? diagnosis.tryRun(asLive(scenario)).value_or(diagnosis.run) : diagnosis.run;
    for (std::size_t stage = 0; stage < run.stageCount(); ++stage) {
        const std::optional<facts::NoResults> found = noResultsAt(run.atStage(stage), diagnosis.survey);
        if (!found)
            continue;
        const bool isOnlySymptom = found->reason == Reason::Unknown || found->reason == Reason::Dropped;
        return Finding{.cause = Cause::NoResults,
                       .facts = *found,
                       .harm = isOnlySymptom ? 0 : 2 * static_cast<double>(diagnosis.before.events),
                       .at = std::max(scenario.settings.start, scenario.until() - (scenario.settings.finish ? 1 : 0)),
                       .stage = stage,
                       .stalls = true};
    }
    return std::nullopt;
}

void findUnreadEvents(Diagnosis& diagnosis) {
    // While a run ends, the newest events may still be on their way. More than this part of the input is not that.
    constexpr std::size_t kInputPerEventInFlight = 10;
    const Run& run = diagnosis.run;
    const EventLog& input = run.scenario().input;
    if (diagnosis.before.unread == 0)
        return;
    std::vector<bool> wasRead(input.size());
    for (std::size_t row = 0; row < run.input().size(); ++row)
        wasRead[run.inputRowOf(row)] = true;
    facts::UnreadEvents found{0, kMaxWatermark};
    for (std::size_t row = 0; row < input.size(); ++row) {
        if (!wasRead[row] && input[row].isEvent()) {
            ++found.count;
            found.oldestArrival = std::min(found.oldestArrival, input.at()[row]);
        }
    }
    if (found.count == 0)
        return;
    const Millis end = run.scenario().until();
    const std::optional<Alignment>& alignment = diagnosis.settings.alignment;
    const Millis ordinaryWait =
        diagnosis.maxWait + diagnosis.settings.interval + (alignment ? 2 * alignment->every : 0);
    const bool areInFlight = saturatedDifference(end, found.oldestArrival) <= ordinaryWait &&
                             found.count * kInputPerEventInFlight <= input.eventCount();
    if (!areInFlight)
        diagnosis.findings.push_back({.cause = Cause::UnreadEvents,
                                      .facts = found,
                                      .harm = static_cast<double>(found.count),
                                      .at = end,
                                      .breaksJob = true});
}

} // namespace wmlab
