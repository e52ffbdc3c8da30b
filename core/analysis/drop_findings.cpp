#include "core/analysis/advice.h"
#include "core/analysis/diagnosis.h"
#include "core/analysis/explanations.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/io/tr.h"
#include "core/model/limits.h"
#include "core/model/parallel.h"

namespace wmlab {
namespace {

Evidence evidenceOf(const Run& run, std::size_t row) {
    return {run.input().at()[row], row};
}

/// The events still dropped once the wild ones are given the lowest timestamp, where they move no watermark.
std::size_t lateWithoutWild(const Diagnosis& diagnosis) {
    const EventLog& log = diagnosis.run.input();
    const std::vector<std::size_t>& wild = diagnosis.survey.wild;
    Scenario tamed{diagnosis.settings, log.withoutRecords()};
    std::vector<Record> batch;
    auto next = wild.begin();
    for (std::size_t first = 0; first < log.size(); first += kChunkRows) {
        throwIfStopped(diagnosis.stop);
        batch.clear();
        for (std::size_t row = first; row < std::min(log.size(), first + kChunkRows); ++row) {
            batch.push_back(log[row]);
            if (next != wild.end() && *next == row) {
                batch.back().ts = diagnosis.survey.all.minTs;
                ++next;
            }
        }
        tamed.input.append(batch);
    }
    try {
        const Run run = simulate(tamed, diagnosis.stop);
        const auto isDropped = [&](std::size_t row) { return run.fateOf(row) == Fate::Dropped; };
        return run.history().late.size() - static_cast<std::size_t>(std::ranges::count_if(wild, isDropped));
    } catch (const RunError&) {
        return diagnosis.run.history().late.size();
    }
}

// Each of these returns the number of dropped events that its cause explains.

std::size_t futureTimestamp(Diagnosis& diagnosis) {
    const std::vector<std::size_t>& wild = diagnosis.survey.wild;
    if (wild.empty())
        return 0;
    const std::size_t blamed =
        diagnosis.run.history().late.size() - std::min(diagnosis.run.history().late.size(), lateWithoutWild(diagnosis));
    if (blamed == 0)
        return 0;
    const Run& run = diagnosis.run;
    const std::size_t row = wild.front();
    QStringList sentences{
        Tr::tr("Row %1 (input[%2]), which arrived on %3 at %4, is dated %5, far ahead of the events around it.")
            .arg(QString::number(row + 1), QString::number(row), inputText(run.scenario(), laneOf(run, row)),
                 diagnosis.text.time(run.input().at()[row]), diagnosis.text.fullTime(run.timestampOf(row)))};
    if (wild.size() > 1)
        sentences << Tr::tr("Rows like it: %1 in all.").arg(countText(wild.size()));
    sentences << Tr::tr("The watermark followed, and never goes back. Events dropped because of that: %1.")
                     .arg(countText(blamed))
              << Tr::tr("No setting mends this. Correct such rows, or filter them out before watermarks are made.");
    diagnosis.report({Cause::FutureTimestamp, Tr::tr("A timestamp from the future made later events late"), sentences,
                      evidenceOf(run, row), static_cast<double>(blamed), std::nullopt,
                      ".filter(event -> event.timestamp <= System.currentTimeMillis() + 60_000)"});
    return blamed;
}

/// The watermark can pass an event that its own generator still waits for only if that generator was left out.
std::size_t idleTooSoon(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    const TrafficSurvey& survey = diagnosis.survey;
    std::size_t blamed = 0;
    std::size_t firstRow = 0;
    std::vector<bool> guilty(survey.generators.size());
    for (std::size_t index = 0; survey.generators.size() > 1 && index < run.history().late.size(); ++index) {
        throwIfStopped(diagnosis.stop);
        const std::size_t row = run.history().late[index];
        const std::size_t generator = survey.generators.indexOf(run, row);
        const Lane& input = survey.generators[generator];
        const Stream& stream = diagnosis.settings.streams[input.stream];
        if (!stream.strategy.idleness)
            continue;
        const SourceStep own = stateAt(stepsOf(run.source(), input), run.input().at()[row], row);
        if (own.watermark < droppingWatermark(diagnosis.settings.stages.front(), run.timestampOf(row))) {
            firstRow = blamed++ == 0 ? row : firstRow;
            guilty[generator] = true;
        }
    }
    if (blamed == 0)
        return 0;

    const Lane input = laneOf(run, firstRow);
    const Column<SourceStep>& steps = stepsOf(run.source(), input);
    std::size_t step = countUpTo(steps, run.input().at()[firstRow], firstRow);
    while (step > 0 && !steps[step - 1].idle)
        --step;
    if (step == 0)
        return 0;
    Settings longer = diagnosis.settings;
    Millis longest = 0;
    for (std::size_t generator = 0; generator < guilty.size(); ++generator) {
        if (!guilty[generator])
            continue;
        const Millis pause = survey.byGenerator[generator].longest.length();
        std::optional<Millis>& timeout = longer.streams[survey.generators[generator].stream].strategy.idleness;
        timeout = std::max(*timeout, roundedUp(pause));
        longest = std::max(longest, pause);
    }
    const QString name = inputText(run.scenario(), input);
    diagnosis.report(
        {Cause::IdleTooSoon,
         Tr::tr("%1 went idle and came back late").arg(name),
         {Tr::tr("%1 was marked idle at %2, with a timeout of %3, and the watermark went on without it.")
              .arg(name, diagnosis.text.time(steps[step - 1].at),
                   durationText(*diagnosis.settings.streams[input.stream].strategy.idleness)),
          Tr::tr("Events dropped on coming back: %1, the first at %2. The longest pause was %3.")
              .arg(countText(blamed), diagnosis.text.time(run.input().at()[firstRow]), durationText(longest))},
         evidenceOf(run, firstRow),
         static_cast<double>(blamed),
         diagnosis.bestFix({longer})});
    return blamed;
}

std::size_t overtakenPartition(Diagnosis& diagnosis) {
    const Run& run = diagnosis.run;
    const EventLog& log = run.input();
    struct Partition {
        Millis maxTs = kMinWatermark;
        std::size_t events = 0;
        std::size_t dropped = 0;
    };
    Settings perPartition = diagnosis.settings;
    std::vector<std::vector<Partition>> shared(perPartition.streams.size());
    for (int index = 0; Stream & stream : perPartition.streams) {
        if (stream.placement == Placement::Operator && stream.readerCount() < stream.partitions &&
            log.eventsNamePartitions(index)) {
            stream.placement = Placement::Source;
            shared[index].resize(stream.partitions);
        }
        ++index;
    }
    if (perPartition == diagnosis.settings)
        return 0;

    std::size_t inOrder = 0;
    std::size_t firstRow = 0;
    for (std::size_t row = 0; row < log.size(); ++row) {
        const Route route = log.route()[row];
        if (route.kind != RecordKind::Event || shared[route.stream].empty())
            continue;
        Partition& partition = shared[route.stream][run.partitionOf(row)];
        const Millis timestamp = run.timestampOf(row);
        if (run.fateOf(row) == Fate::Dropped) {
            ++partition.dropped;
            if (timestamp + perPartition.streams[route.stream].strategy.distance() > partition.maxTs)
                firstRow = inOrder++ == 0 ? row : firstRow;
        }
        ++partition.events;
        partition.maxTs = std::max(partition.maxTs, timestamp);
    }
    const std::optional<Fix> fix = inOrder == 0 ? std::nullopt : diagnosis.bestFix({perPartition});
    const std::size_t late = diagnosis.run.history().late.size();
    if (!fix || fix->after.late >= late)
        return 0;

    // Waiting for every partition hides some ordinary disorder too, but that falls on all partitions alike.
    const std::size_t saved = std::min(inOrder, late - fix->after.late);
    const int stream = log.route()[firstRow].stream;
    const bool oneIsSpared = std::ranges::any_of(shared[stream], [&](const Partition& partition) {
        return partition.events * late >= 3 * diagnosis.before.events &&
               partition.dropped * 10 * diagnosis.before.events <= partition.events * late;
    });
    const bool isTheCause = saved == late || (oneIsSpared && 2 * saved >= late);
    const QString name = inputText(run.scenario(), {stream, 0, run.partitionOf(firstRow)});
    diagnosis.report(
        {Cause::OvertakenPartition,
         Tr::tr("%1 is overtaken behind a shared generator").arg(name),
         {Tr::tr("Watermarks are made after the source, where %1 mixes its partitions, so the one furthest "
                 "ahead sets the pace.")
              .arg(inputText(run.scenario(), laneOf(run, firstRow))),
          Tr::tr("Events dropped though within the delay on their own partition: %1. The first is %2.")
              .arg(countText(inOrder), eventText(run, firstRow))},
         evidenceOf(run, firstRow),
         static_cast<double>(saved),
         fix});
    return isTheCause ? saved : 0;
}

void delayTooSmall(Diagnosis& diagnosis, std::size_t explained) {
    const Run& run = diagnosis.run;
    const Settings& settings = diagnosis.settings;
    const std::size_t late = diagnosis.run.history().late.size();
    std::size_t worstRow = run.history().late[0];
    Millis worst = 0;
    for (std::size_t index = 0, steps = 0; index < late; ++index) {
        const std::size_t row = run.history().late[index];
        while (steps < run.steps().size() && run.steps()[steps].records <= row)
            ++steps;
        const Millis behind = saturatedDifference(run.steps()[steps - 1].watermark, run.timestampOf(row));
        if (behind > worst) {
            worst = behind;
            worstRow = row;
        }
    }
    Finding finding{
        Cause::DelayTooSmall,
        Tr::tr("Events are further out of order than the delay"),
        {Tr::tr("Dropped as late: %1 of %2 events (%3).")
             .arg(countText(late), countText(diagnosis.before.events), shareText(late, diagnosis.before.events)),
         Tr::tr("The worst, %1, arrived %2 behind the watermark.").arg(eventText(run, worstRow), durationText(worst))},
        evidenceOf(run, worstRow),
        static_cast<double>(late - explained)};
    if (explained > 0)
        finding.sentences << Tr::tr("Other findings explain %1 of them.").arg(countText(explained));

    const Settings bounded = withBoundedStrategies(settings);
    std::optional<Millis> delay;
    try {
        delay = smallestDelay(rerun(run, bounded, diagnosis.stop), explained, diagnosis.stop);
    } catch (const RunError&) {
        delay.reset();
    }
    if (delay)
        finding.fix = diagnosis.bestFix({withDelay(bounded, *delay)});
    if (!finding.fix) {
        finding.title = Tr::tr("The watermark runs ahead of the events");
        finding.sentences << Tr::tr("No delay is enough, because not every watermark follows it.");
        Settings builtIn = settings;
        for (Stream& stream : builtIn.streams) {
            if (stream.strategy.kind == StrategyKind::Script)
                stream.strategy = {.delay = stream.strategy.delay, .idleness = stream.strategy.idleness};
        }
        Settings lenient = settings;
        lenient.stages.front().lateness = roundedUp(std::min(worst, limits::kDuration) + 1);
        finding.fix = diagnosis.bestFix({builtIn, lenient});
    } else if (late * 100 <= diagnosis.before.events) {
        finding.sentences << Tr::tr(
            "So few may not be worth the wait: a late side output would catch them without it.");
    }
    diagnosis.report(std::move(finding));
}

} // namespace

void findDrops(Diagnosis& diagnosis) {
    const std::size_t late = diagnosis.run.history().late.size();
    if (late == 0)
        return;
    // After a wild timestamp, no figure on the other causes could be trusted.
    const std::size_t afterWild = futureTimestamp(diagnosis);
    if (2 * afterWild >= late)
        return;
    std::size_t explained = afterWild + idleTooSoon(diagnosis);
    if (explained < late)
        explained += overtakenPartition(diagnosis);
    if (explained < late)
        delayTooSmall(diagnosis, explained);
}

} // namespace wmlab
