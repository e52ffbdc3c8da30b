#include "core/analysis/explain/schedule_text.h"

#include "core/analysis/diagnosis/inputs.h"
#include "core/analysis/explain/explanations.h"
#include "core/text/run_text.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {

FindingText describeStateGrowth(const Run& run, const Finding& finding, const facts::StateGrowth& found,
                                QStringList& exact) {
    const QString peak = countText(found.peak);
    QStringList sentences{
        found.livePeak ? Tr::tr("Windows, timers and rows in state peak at %1, against %2 when the job reads live.")
                             .arg(peak, countText(*found.livePeak))
                       : Tr::tr("Windows, timers and rows in state peak at %1.").arg(peak)};
    if (!found.lanes)
        return {
            Tr::tr("The whole backlog is in state at once"),
            sentences << Tr::tr(
                "It is all read before the first watermark is sent, so alignment has nothing to go by. Give the rate at which the job really reads.")};
    sentences
        << Tr::tr(
               "By %1, %2 had been read %3 ahead of %4. The watermark follows the slowest, so all between them is held.")
               .arg(TimeText(run.scenario()).time(finding.at), inputText(run.scenario(), found.lanes->first),
                    roughly(found.drift, exact), inputText(run.scenario(), found.lanes->second));
    if (!finding.choices.empty())
        sentences << Tr::tr("Watermark alignment pauses a partition that gets too far ahead.");
    else if (finding.rejected.empty())
        sentences << Tr::tr(
            "Alignment would not halve it: a reader is paused only after it has sent a watermark and reported it.");
    return {Tr::tr("State piles up as partitions drift apart"), sentences};
}

FindingText describeAlignmentStall(const Run& run, const Finding& finding, const facts::AlignmentStall& found) {
    const TimeText text(run.scenario());
    const QString holder = inputText(run.scenario(), found.holder);
    return {Tr::tr("Alignment waits for %1, which has nothing to read").arg(holder),
            {Tr::tr("%1 stands at watermark %2, and no partition may get more than %3 ahead of it.")
                 .arg(holder, text.time(found.watermark), durationText(run.settings().alignment->drift)),
             Tr::tr("Nothing has been read since %1. Partitions paused: %2. Records that wait in them: %3.")
                 .arg(text.time(found.since), countText(found.paused), countText(finding.before.unread))}};
}

FindingText describeIdleBacklog(const Run& run, const facts::IdleTooSoon& found) {
    const QString name = inputText(run.scenario(), found.lane);
    return {
        Tr::tr("Idleness lost the backlog of %1").arg(name),
        {Tr::tr("%1 was marked idle at %2, with %3 records waiting in it. Its reader had only been busy with others.")
             .arg(name, TimeText(run.scenario()).time(found.idleAt),
                  countText(waitingAt(run, found.lane, found.idleAt))),
         Tr::tr("The watermark went on without it. Events dropped because of that: %1.")
             .arg(countText(found.dropped))}};
}

FindingText describeRepeats(const Run& run, const Finding& finding, const facts::RestartRepeats& found) {
    QStringList sentences;
    if (finding.before.readAgain > 0)
        sentences << Tr::tr("Records read again: %1.").arg(countText(finding.before.readAgain));
    if (found.repeated > 0)
        sentences << Tr::tr("Results that came twice: %1.").arg(countText(found.repeated));
    if (found.changed > 0)
        sentences << Tr::tr("Results that a run with no restart does not give: %1.").arg(countText(found.changed));
    if (found.taken > 0)
        sentences << Tr::tr("Events that were dropped as late before the restart, and taken after it: %1.")
                         .arg(countText(found.taken));
    if (found.changed > 0 && run.settings().api == Api::DataStream)
        sentences << Tr::tr(
            "No checkpoint holds the watermark, so nothing is late until a new one comes, and a closed window can open again.");
    if (found.repeated > 0)
        sentences << Tr::tr(
            "More frequent checkpoints repeat less. A sink that commits with each checkpoint, or that overwrites by key and window, hides the repeats.");
    return {found.changed > 0 ? Tr::tr("A restart changed results") : Tr::tr("A restart repeated results"), sentences};
}

FindingText describeLatePartition(const Run& run, const facts::LatePartition& found, QStringList& exact) {
    const QString name = inputText(run.scenario(), found.lane);
    QStringList sentences{Tr::tr("%1 was discovered at %2, and until then the watermark did not wait for it.")
                              .arg(name, TimeText(run.scenario()).time(found.begunAt))};
    if (found.waited > 0)
        sentences << Tr::tr("Its records had been waiting for %1.").arg(roughly(found.waited, exact));
    sentences
        << Tr::tr("Events dropped that are kept if it is there from the start: %1.").arg(countText(found.dropped))
        << Tr::tr(
               "Look for new partitions more often than the delay. Kafka's source looks every 5 minutes unless told.");
    return {.title = Tr::tr("%1 was found too late").arg(name),
            .sentences = sentences,
            .code = run.settings().api == Api::Sql ? "'scan.topic-partition-discovery.interval' = '1 s'"
                                                   : R"(.setProperty("partition.discovery.interval.ms", "1000"))"};
}

FindingText describeEndedInput(const Run& run, const facts::InputEnded& found) {
    return {
        Tr::tr("A finished input ended time for the others"),
        {Tr::tr(
             "A reader that has finished sends the highest watermark there is. At %1 all other readers were idle, so that became the job's.")
             .arg(TimeText(run.scenario()).time(found.at)),
         Tr::tr("Every window fired, and every later event is late. Events dropped because of that: %1.")
             .arg(countText(found.dropped))}};
}

} // namespace wmlab
