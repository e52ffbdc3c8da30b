#include "core/analysis/advice/advice.h"
#include "core/analysis/advice/delay_model.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/explain/explanations.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"

#include <map>

namespace wmlab {
namespace {

using Drops = std::vector<Drop>;

/// Takes those that pass the test out of `drops`, and keeps the order of both.
template <typename Test>
Drops takeOut(Drops& drops, Test test) {
    const auto taken = std::ranges::stable_partition(drops, std::not_fn(test));
    Drops result(taken.begin(), taken.end());
    drops.erase(taken.begin(), taken.end());
    return result;
}

const Drop& worstOf(const Drops& drops) {
    return *std::ranges::max_element(drops, {}, &Drop::behind);
}

/// The watermark can pass an event that its own generator still waits for only if that generator was left out.
Drops takeDropsAfterIdleness(const Diagnosis& diagnosis, const Run& run, Drops& drops) {
    const Generators& generators = diagnosis.survey.generators;
    return takeOut(drops, [&](const Drop& drop) {
        const Lane& lane = generators[generators.indexOf(run, drop.row)];
        return generators.size() > 1 && diagnosis.settings.streams[lane.stream].strategy.idleness &&
               stateAt(statesOf(run.source(), lane), run.input().at()[drop.row], drop.row).watermark <
                   droppingWatermark(run.stage(), run.timestampOf(drop.row));
    });
}

/// When the generator of the row last went idle before it.
Millis idleSince(const Run& run, std::size_t row) {
    const Lane lane = laneOf(run, row);
    const Column<SourceState>& steps = statesOf(run.source(), lane);
    std::size_t step = countUpTo(steps, run.input().at()[row], row);
    while (step > 0 && !steps[step - 1].idle)
        --step;
    return step > 0 ? steps[step - 1].at : run.input().at()[row];
}

void reportIdleness(Diagnosis& diagnosis, const Run& run, const Drops& drops) {
    const TrafficSurvey& survey = diagnosis.survey;
    const std::size_t first = drops.front().row;
    facts::IdleTooSoon found{laneOf(run, first), idleSince(run, first), drops.size(),
                             std::vector<Millis>(survey.byStream.size())};
    for (const Drop& drop : drops) {
        Millis& pause = found.pauses[run.input().route()[drop.row].stream];
        pause = std::max(pause, survey.byGenerator[survey.generators.indexOf(run, drop.row)].longest.length());
    }
    diagnosis.report(waitingAt(run, found.lane, found.idleAt) > 0 ? Cause::IdleBacklog : Cause::IdleTooSoon, found,
                     drops.size(), first);
}

/// Takes out the events that met the watermark of an input that had ended.
void findEndedInput(Diagnosis& diagnosis, const Run& run, Drops& drops) {
    const Drops afterEnd =
        takeOut(drops, [&](const Drop& drop) { return run.watermarkSeenBy(drop.row) == kMaxWatermark; });
    if (afterEnd.empty())
        return;
    const std::size_t first = afterEnd.front().row;
    const Millis at = run.steps()[*run.firstStepReaching(kMaxWatermark, run.attemptOfRow(first))].at;
    diagnosis.report(Cause::InputEnded, facts::InputEnded{at, afterEnd.size()}, afterEnd.size(), first);
}

/// Takes out the events of partitions that began late, if a run in which they are there from the start keeps them.
void findLatePartitions(Diagnosis& diagnosis, const Run& run, Drops& drops) {
    Scenario early = run.scenario();
    RecordEdit begins;
    std::map<std::pair<int, int>, Millis> begunAt;
    for (std::size_t row = 0; row < early.input.size(); ++row) {
        if (const Record record = early.input[row]; record.route.kind == RecordKind::Begin) {
            begins.removed.push_back(row);
            begunAt[{record.route.stream, record.route.partition}] = record.at;
        }
    }
    if (begunAt.empty() || drops.empty())
        return;
    early.input.apply(begins);
    std::vector<bool> staysLate(early.input.size());
    try {
        const Run other = simulate(early, diagnosis.stop);
        for (std::size_t index = 0; index < other.history().late.size(); ++index)
            staysLate[other.inputRowOf(other.history().late[index])] = true;
    } catch (const RunError&) {
        return;
    }
    const auto partitionOf = [&](std::size_t row) {
        return std::pair<int, int>(run.input().route()[row].stream, run.partitionOf(row));
    };
    const Drops lost = takeOut(drops, [&](const Drop& drop) {
        const std::size_t row = run.inputRowOf(drop.row);
        const auto before =
            static_cast<std::size_t>(std::ranges::lower_bound(begins.removed, row) - begins.removed.begin());
        return begunAt.contains(partitionOf(drop.row)) && !staysLate[row - before];
    });
    if (lost.empty())
        return;
    const std::size_t first = lost.front().row;
    const auto [stream, partition] = partitionOf(first);
    const Millis at = begunAt[{stream, partition}];
    diagnosis.report(Cause::LatePartition,
                     facts::LatePartition{{stream, 0, partition},
                                          at,
                                          saturatedDifference(at, run.scenario().input.at()[run.inputRowOf(first)]),
                                          lost.size(),
                                          std::ranges::max(lost, {}, &Drop::need).need},
                     lost.size(), first);
}

/// Takes out the events that were within the delay on their own partition, if a shared generator is why they were lost.
void findOvertaken(Diagnosis& diagnosis, const Run& run, Drops& drops) {
    const EventLog& log = run.input();
    const Settings perPartition = withSourcePlacement(diagnosis.settings, log);
    if (drops.empty() || perPartition == diagnosis.settings)
        return;
    struct Partition {
        Millis maxTs = kMinWatermark;
        std::size_t events = 0;
        std::size_t dropped = 0;
    };
    std::vector<std::vector<Partition>> shared(perPartition.streams.size());
    for (std::size_t stream = 0; stream < shared.size(); ++stream) {
        if (perPartition.streams[stream] != diagnosis.settings.streams[stream])
            shared[stream].resize(perPartition.streams[stream].partitions);
    }
    std::vector<std::size_t> inOrder;
    auto drop = drops.begin();
    for (std::size_t row = 0; row < log.size(); ++row) {
        const Route route = log.route()[row];
        const bool isDropped = drop != drops.end() && drop->row == row;
        drop += isDropped ? 1 : 0;
        if (route.kind != RecordKind::Event || shared[route.stream].empty())
            continue;
        Partition& partition = shared[route.stream][run.partitionOf(row)];
        if (isDropped && run.timestampOf(row) + perPartition.effectiveDelayOf(route.stream) > partition.maxTs)
            inOrder.push_back(row);
        partition.dropped += isDropped ? 1 : 0;
        ++partition.events;
        partition.maxTs = std::max(partition.maxTs, run.timestampOf(row));
    }
    if (inOrder.empty())
        return;
    // Waiting for every partition hides some ordinary disorder too, but that falls on all partitions alike.
    const std::size_t events = diagnosis.before.events;
    const bool oneIsSpared =
        std::ranges::any_of(shared[log.route()[inOrder.front()].stream], [&](const Partition& partition) {
            return partition.events * drops.size() >= 3 * events &&
                   partition.dropped * 10 * events <= partition.events * drops.size();
        });
    diagnosis.report(Cause::OvertakenPartition, facts::OvertakenPartition{inOrder.size()}, inOrder.size(),
                     inOrder.front());
    if (inOrder.size() == drops.size() || (oneIsSpared && 2 * inOrder.size() >= drops.size()))
        takeOut(drops, [&](const Drop& each) { return std::ranges::binary_search(inOrder, each.row); });
}

/// Takes out the late tail: a few events, far beyond the stream's usual disorder, that only a delay of several windows
/// would keep. Lesser stragglers go with them, unless those are ten times as many.
Drops takeLateTail(const Diagnosis& diagnosis, Drops& drops) {
    const Millis delay = currentDelay(diagnosis.settings).value_or(0);
    const auto isStraggler = [&](const Drop& drop) { return drop.behind > 5 * diagnosis.survey.usualDisorder - delay; };
    const auto isFar = [&](const Drop& drop) { return isStraggler(drop) && drop.need > 3 * diagnosis.maxWait + delay; };
    const auto far = static_cast<std::size_t>(std::ranges::count_if(drops, isFar));
    if (far == 0 || far * 10 > diagnosis.before.events)
        return {};
    return static_cast<std::size_t>(std::ranges::count_if(drops, isStraggler)) <= 10 * far ? takeOut(drops, isStraggler)
                                                                                           : takeOut(drops, isFar);
}

void reportLateTail(Diagnosis& diagnosis, const Drops& tail) {
    std::vector<Millis> needs(tail.size());
    std::ranges::transform(tail, needs.begin(), &Drop::need);
    const Drop& worst = worstOf(tail);
    diagnosis.report(
        Cause::LateTail,
        facts::LateTail{tail.size(), worst.behind, {quantile(needs, 0.5), quantile(needs, 0.9), quantile(needs, 1)}},
        tail.size(), worst.row);
}

void reportDisorder(Diagnosis& diagnosis, const Run& run, const Drops& drops) {
    const Drop& worst = worstOf(drops);
    const std::size_t dropped = diagnosis.run.history().late.size();
    facts::Disorder found{std::max(dropped, drops.size()), dropped - std::min(dropped, drops.size()), worst.behind, {}};
    try {
        const Run bounded = rerun(run, withBoundedStrategies(diagnosis.settings), diagnosis.stop);
        const std::size_t others = summarize(run).late - drops.size();
        DelayModel model(bounded, diagnosis.stop);
        const std::optional<Millis> delay = currentDelay(bounded.settings()) ? model.smallestFor(others) : std::nullopt;
        std::vector<Millis> needs(drops.size());
        std::ranges::transform(drops, needs.begin(), &Drop::need);
        if (delay)
            found.delays = {*delay,
                            std::min(*delay, currentDelay(bounded.settings()).value_or(0) + quantile(needs, 0.9))};
    } catch (const RunError&) {
        found.delays.clear();
    }
    diagnosis.report(Cause::DelayTooSmall, found, drops.size(), worst.row);
}

} // namespace

Drops dropsOf(const Run& run) {
    Drops drops;
    for (std::size_t index = 0, steps = 0; index < run.history().late.size(); ++index) {
        const std::size_t row = run.history().late[index];
        while (steps < run.steps().size() && run.steps()[steps].records <= row)
            ++steps;
        const Millis watermark = run.steps()[steps - 1].watermark;
        const Millis timestamp = run.timestampOf(row);
        drops.push_back({row, saturatedDifference(watermark, timestamp),
                         std::min(saturatedDifference(watermark, droppingWatermark(run.stage(), timestamp) - 1),
                                  limits::kDuration)});
    }
    return drops;
}

Settings withSourcePlacement(Settings settings, const EventLog& input) {
    for (int index = 0; Stream & stream : settings.streams) {
        if (stream.readerCount() < stream.partitions && input.eventsNamePartitions(index))
            stream.placement = Placement::Source;
        ++index;
    }
    return settings;
}

void findDrops(Diagnosis& diagnosis, const Run& run) {
    Drops drops = dropsOf(run);
    throwIfStopped(diagnosis.stop);
    if (run.input().hasBeginsOrEnds()) {
        findEndedInput(diagnosis, run, drops);
        findLatePartitions(diagnosis, run, drops);
    }
    Drops afterIdleness = takeDropsAfterIdleness(diagnosis, run, drops);
    findOvertaken(diagnosis, run, drops);
    Drops tail = takeLateTail(diagnosis, drops);
    // Some of a tail's events fit another cause by chance, and a fix for those few would only mislead.
    for (Drops* few : {&afterIdleness, &drops}) {
        if (few->size() * 10 <= tail.size()) {
            tail.insert(tail.end(), few->begin(), few->end());
            few->clear();
        }
    }
    if (!afterIdleness.empty())
        reportIdleness(diagnosis, run, afterIdleness);
    if (!tail.empty())
        reportLateTail(diagnosis, tail);
    if (!drops.empty())
        reportDisorder(diagnosis, run, drops);

    for (std::size_t stage = 1; stage < run.stageCount(); ++stage) {
        const Run later = diagnosis.run.atStage(stage);
        if (const Drops results = dropsOf(later); !results.empty()) {
            const Drop& worst = worstOf(results);
            diagnosis.findings.push_back({Cause::LateResult,
                                          facts::LateResults{results.size(), worst.behind},
                                          static_cast<double>(results.size()),
                                          later.input().at()[worst.row],
                                          {Item::Kind::Record, worst.row},
                                          stage});
        }
    }
}

} // namespace wmlab
