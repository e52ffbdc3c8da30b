#include "core/analysis/diagnosis/finding_text.h"

#include "core/analysis/advice/advice.h"
#include "core/analysis/compare/setting_changes.h"
#include "core/analysis/explain/explanations.h"
#include "core/analysis/explain/schedule_text.h"
#include "core/analysis/explain/waiting.h"
#include "core/export/java_text.h"
#include "core/query/naming.h"
#include "core/sql/sql_text.h"
#include "core/text/run_text.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <cmath>

namespace wmlab {
namespace {

class Wording {
public:
    Wording(const Run& run, const Finding& finding, QStringList& exact)
        : m_run(run.atStage(finding.stage)), m_settings(run.settings()), m_finding(finding), m_text(run.scenario()),
          m_exact(exact) {}

    FindingText operator()(const facts::SilentPartitions& found) const {
        const std::optional<Millis>& idleness = m_settings.streams[found.lanes.front().stream].strategy.idleness;
        QStringList sentences{silenceOf(name(found.lanes.front()), found.silence)};
        if (found.lanes.size() > 1)
            sentences << Tr::tr("%1 fell silent too.")
                             .arg(inputsText(m_run.scenario(), {found.lanes.begin() + 1, found.lanes.end()}));
        if (m_finding.isMasked)
            return masked(name(found.lanes.front()), sentences);
        sentences << (idleness
                          ? Tr::tr("Until its idleness of %1 runs out, the operator's watermark cannot pass it.")
                                .arg(durationText(*idleness))
                          : Tr::tr("The operator takes the lowest watermark of all its inputs, so it stood still."));
        return {Tr::tr("%1 is silent and holds the watermark").arg(name(found.lanes.front())), sentences};
    }

    FindingText operator()(const facts::SilentStream& found) const {
        const QString seen = silenceOf(name(found.stream), found.silence);
        return m_finding.isMasked ? masked(name(found.stream), {seen}) : otherStream(found.stream, seen);
    }

    FindingText operator()(const facts::StreamBehind& found) const {
        return otherStream(found.stream, Tr::tr("The timestamps of %1 moved by %2, and end %3 behind the others.")
                                             .arg(name(found.stream), rough(found.moved), rough(found.behind)));
    }

    FindingText operator()(const facts::MuteGenerators& found) const {
        const Strategy& strategy = m_settings.streams[found.stream].strategy;
        const QString names = inputsText(m_run.scenario(), found.lanes);
        QString why = Tr::tr("The script never sent a watermark that follows the events of %1.").arg(names);
        if (found.watermark != kMinWatermark)
            why = Tr::tr("The watermark of %1 has stood at %2 while its events went on.")
                      .arg(name(found.lanes.front()), m_text.time(found.watermark));
        else if (strategy.kind == StrategyKind::None)
            why = Tr::tr("There is no watermark strategy, so no watermark comes from %1.").arg(names);
        else if (strategy.isPunctuated())
            why = Tr::tr("Only events of key %1 send a watermark, and none came on %2.")
                      .arg(keyText(strategy.key.value_or("")), names);
        else if (m_settings.interval == 0)
            why = Tr::tr("The strategy emits on ticks, and an interval of 0 turns them off.");
        if (m_finding.cause == Cause::OtherStream)
            return otherStream(found.stream, why);
        return {Tr::tr("Nothing sends a watermark"),
                {why, Tr::tr("Event time stands still, and Flink reports no error.")}};
    }

    FindingText operator()(const facts::Backlog& found) const {
        QStringList sentences{
            Tr::tr("The events of %1 are read up to %2 behind those of the others, and results wait for them.")
                .arg(name(found.lane), rough(found.behind))};
        if (found.count > 1)
            sentences
                << Tr::tr(
                       "Partitions like it: %1 in all. That is how a backlog looks when it is read one partition after another.")
                       .arg(countText(found.count));
        if (const auto& tried = m_finding.rejected; !tried.empty() && tried.front().after.late > m_finding.before.late)
            sentences << Tr::tr("Idleness is no remedy: the watermark would go on, and drop %1 of %2 events.")
                             .arg(countText(tried.front().after.late), countText(m_finding.before.events));
        sentences << Tr::tr("Nothing is lost by waiting, but windows pile up in state until it has caught up.");
        return {Tr::tr("%1 is a backlog that holds the watermark").arg(name(found.lane)), sentences};
    }

    FindingText operator()(const facts::UnusedReaders& found) const {
        const Stream& spec = m_settings.streams[found.stream];
        std::vector<Lane> unused;
        for (int reader = spec.partitions; reader < spec.readerCount(); ++reader)
            unused.push_back({found.stream, reader});
        QStringList sentences{
            Tr::tr("Readers: %1. Partitions: %2. That leaves nothing to read for %3.")
                .arg(countText(spec.readerCount()), countText(spec.partitions), inputsText(m_run.scenario(), unused)),
            Tr::tr("A reader with no partition sends no watermark, and the operator waits for every reader.")};
        if (m_run.scenario().origin.arrivals != Arrivals::Given)
            sentences << Tr::tr(
                "A recording cannot show an empty partition. If the source has one, only idleness helps.");
        return {Tr::tr("There are more readers than partitions"), sentences};
    }

    FindingText operator()(const facts::RebalancedRows& found) const {
        return {Tr::tr("One feed is dealt over %1 generators").arg(found.generators),
                {Tr::tr("Rows go to the generators in turn, and the operator takes the lowest of their watermarks."),
                 Tr::tr("%1 needs a row at %2 or later on every one of them, and has that on only %3.")
                     .arg(waitingText(m_run, m_finding.item, found.window), m_text.time(found.enough),
                          countText(found.passed))}};
    }

    FindingText operator()(const facts::LongInterval& /*found*/) const {
        return {Tr::tr("Results wait for the next tick"),
                {Tr::tr("Watermarks are sent only every %1, and a window that is due waits for that.")
                     .arg(durationText(m_settings.interval))}};
    }

    FindingText operator()(const facts::AllQuiet& found) const {
        return {
            Tr::tr("Every input has stopped"),
            {Tr::tr("No event has come for %1, since %2. Results still to come: %3.")
                 .arg(rough(saturatedDifference(m_finding.at, found.since)), m_text.time(found.since),
                      countText(found.open)),
             found.sourceShortBy
                 ? Tr::tr(
                       "The source sends the watermarks itself, and its last is %1 short. Only a higher one fires it.")
                       .arg(durationText(*found.sourceShortBy))
                 : Tr::tr(
                       "Only a newer event moves the watermark. Idleness does not help: it lets other inputs go on, and there are none."),
             isSql() || isJoin(m_run.stage())
                 ? Tr::tr("Have the producer send heartbeat events.")
                 : Tr::tr(
                       "Have the producer send heartbeat events, or add a processing-time trigger for early results.")}};
    }

    FindingText operator()(const facts::FutureTimestamps& found) const {
        QStringList sentences{Tr::tr("Row %1 (input[%2]), which arrived on %3 at %4, is dated %5, which is %6 ahead.")
                                  .arg(QString::number(m_run.inputRowOf(row()) + 1),
                                       QString::number(m_run.inputRowOf(row())), name(laneOf(m_run, row())),
                                       m_text.time(m_finding.at), m_text.fullTime(m_run.timestampOf(row())),
                                       rough(found.ahead))};
        if (found.key)
            sentences << Tr::tr("Rows like it: %1 in all, and all of key %2, whose clock is wrong.")
                             .arg(countText(found.count), keyText(m_run.input().keys().name(*found.key)));
        else if (found.count > 1)
            sentences << Tr::tr("Rows like it: %1 in all.").arg(countText(found.count));
        sentences
            << (found.dropped > 0
                    ? Tr::tr("The watermark followed, and never goes back. Events dropped because of that: %1.")
                          .arg(countText(found.dropped))
                    : Tr::tr(
                          "Inputs whose watermark is now far ahead: %1. Nothing is dropped for it yet, but later events will be once no other input holds the watermark back.")
                          .arg(countText(found.generatorsAhead)))
            << (isSql()
                    ? Tr::tr(
                          "No setting mends this. Cap the time in its computed column: a WHERE comes too late, after the table has made its watermark.")
                    : Tr::tr(
                          "No setting mends this. Cap the time in the timestamp assigner: a filter comes too late, after the source has made its watermark."));
        return {
            .title = found.dropped > 0 ? Tr::tr("A timestamp from the future made later events late")
                                       : Tr::tr("Timestamps from the future have run the watermark ahead"),
            .sentences = sentences,
            .code =
                isSql()
                    ? "row_time AS LEAST(event_time, CURRENT_ROW_TIMESTAMP())"
                    : ".withTimestampAssigner((event, recordTime) -> Math.min(event.timestamp, System.currentTimeMillis()))"};
    }

    FindingText operator()(const facts::ZoneShift& found) const {
        const QString offset = durationText(std::abs(found.offset));
        const bool ahead = found.offset > 0;
        const QString seen = found.ofWatermark ? (ahead ? Tr::tr("The watermark of %1 is %2 ahead of its events.")
                                                        : Tr::tr("The watermark of %1 is %2 behind its events."))
                                               : (ahead ? Tr::tr("All timestamps of %1 are %2 ahead.")
                                                        : Tr::tr("All timestamps of %1 are %2 behind."));
        QStringList sentences{
            seen.arg(name(found.stream), offset),
            Tr::tr("That is a time zone's offset: a local time was read as UTC, or the offset was applied twice.")};
        if (found.dropped > 0)
            sentences << Tr::tr("Events dropped because of that: %1.").arg(countText(found.dropped));
        sentences
            << (found.ofWatermark ? Tr::tr("Make the watermark from the same timestamps as the events, with no offset.")
                : isSql()
                    ? Tr::tr("Correct the time in a computed column, and declare the watermark on that.")
                    : Tr::tr(
                          "Read the time in its own zone in the timestamp assigner. To start days at local midnight, use the window's offset."));
        return {.title = found.ofWatermark ? Tr::tr("The watermark is shifted by a time zone")
                                           : Tr::tr("Timestamps are shifted by a time zone"),
                .sentences = sentences,
                .code = found.ofWatermark ? QString("output.emitWatermark(new Watermark(maxTimestamp - delay - 1));")
                        : isSql()         ? "row_time AS " + sqlShifted("event_time", -found.offset)
                                  : QString(".withTimestampAssigner((event, recordTime) -> event.timestamp %1 %2)")
                                        .arg(ahead ? "-" : "+", javaLong(std::abs(found.offset)))};
    }

    FindingText operator()(const facts::SecondsAsMillis& found) const {
        const Millis timestamp = m_run.timestampOf(row());
        return {
            .title = Tr::tr("Timestamps in seconds are read as milliseconds"),
            .sentences =
                {Tr::tr("Flink counts milliseconds, so it reads timestamp %1 as %2. As seconds it is %3.")
                     .arg(QString::number(timestamp), m_text.fullTime(timestamp), m_text.fullTime(timestamp * kSecond)),
                 found.mixed
                     ? Tr::tr("Events dated like that: %1 of %2, the first on %3.")
                           .arg(countText(found.count), countText(m_finding.before.events), name(laneOf(m_run, row())))
                     : Tr::tr(
                           "Event time moves by only %1 over the whole input, so a window takes a thousand times too long to fill.")
                           .arg(durationText(found.moved)),
                 isSql()
                     ? Tr::tr("Give TO_TIMESTAMP_LTZ the precision 0 in place of 3.")
                     : Tr::tr(
                           "Multiply by 1,000 in the timestamp assigner. Here, read the file with the unit set to seconds.")},
            .code = isSql() ? "row_time AS TO_TIMESTAMP_LTZ(ts, 0)"
                            : ".withTimestampAssigner((event, recordTime) -> event.timestamp * 1000L)"};
    }

    FindingText operator()(const facts::DayOffset& found) const {
        QStringList sentences{
            Tr::tr("In %1, a window starts at %2.")
                .arg(QString::fromStdString(m_settings.zone), m_text.fullTime(found.start)),
            isSql()
                ? Tr::tr(
                      "On a TIMESTAMP, SQL starts days where the timestamps do; on a TIMESTAMP_LTZ, by table.local-time-zone.")
                : Tr::tr("Flink counts days from midnight UTC plus the window's offset, and knows nothing of zones.")};
        if (!found.offset)
            sentences << Tr::tr("The zone's clocks change during this input, so no one offset is right for every day.");
        return {Tr::tr("Days do not start at midnight"), sentences};
    }

    FindingText operator()(const facts::IdleTooSoon& found) const {
        if (m_finding.cause == Cause::IdleBacklog)
            return describeIdleBacklog(m_run, found);
        return {Tr::tr("%1 went idle and came back late").arg(name(found.lane)),
                {Tr::tr("%1 was marked idle at %2, with a timeout of %3, and the watermark went on without it.")
                     .arg(name(found.lane), m_text.time(found.idleAt),
                          durationText(m_settings.streams[found.lane.stream].strategy.idleness.value_or(0))),
                 Tr::tr("Events dropped on coming back: %1, the first at %2. The longest pause was %3.")
                     .arg(countText(found.dropped), m_text.time(m_finding.at), rough(std::ranges::max(found.pauses)))}};
    }

    FindingText operator()(const facts::OvertakenPartition& found) const {
        const Lane reader = laneOf(m_run, row());
        return {
            Tr::tr("%1 is overtaken behind a shared generator")
                .arg(name(Lane{reader.stream, 0, m_run.partitionOf(row())})),
            {Tr::tr(
                 "Watermarks are made after the source, where %1 mixes its partitions, so the one furthest ahead sets the pace.")
                 .arg(name(reader)),
             Tr::tr("Events dropped though within the delay on their own partition: %1. The first is %2.")
                 .arg(countText(found.dropped), eventName(m_run, row()))}};
    }

    FindingText operator()(const facts::LateTail& found) const {
        return {
            .title = Tr::tr("A few events come very late"),
            .sentences =
                {droppedOfAll(found.dropped), worstWas(found.worst),
                 isSql()
                     ? Tr::tr(
                           "No sensible delay keeps them, since every result would wait as long. A second query can send them to a table of their own.")
                 : isJoin(m_run.stage())
                     ? Tr::tr("No sensible delay keeps them, since every row would stay in state as long.")
                     : Tr::tr(
                           "No sensible delay keeps them, since every result would wait as long. Catch them in a side output, or allow lateness so that they update their windows.")},
            .code = isSql()                 ? "SELECT * FROM events WHERE row_time <= CURRENT_WATERMARK(row_time)"
                    : isJoin(m_run.stage()) ? ""
                                            : ".sideOutputLateData(lateTag)"};
    }

    FindingText operator()(const facts::Disorder& found) const {
        FindingText text{Tr::tr("Events are further out of order than the delay"),
                         {droppedOfAll(found.dropped), worstWas(found.worst)}};
        if (found.explained > 0)
            text.sentences << Tr::tr("Other findings explain %1 of them.").arg(countText(found.explained));
        if (found.delays.empty()) {
            text.title = Tr::tr("The watermark runs ahead of the events");
            text.sentences << Tr::tr("No delay is enough, because not every watermark follows it.");
        } else if (found.dropped * 100 <= m_finding.before.events && !isSql()) {
            text.sentences << Tr::tr(
                "So few may not be worth the wait: a late side output would catch them without it.");
        }
        return text;
    }

    FindingText operator()(const facts::LateResults& found) const {
        return {
            Tr::tr("Stage %1 drops results of the stage before").arg(m_finding.stage),
            {Tr::tr(
                 "A result that comes after the watermark has passed, as one for a late event does, is itself late in the next stage."),
             Tr::tr("Results dropped there: %1.").arg(countText(found.dropped)), worstWas(found.worst)}};
    }

    FindingText operator()(const facts::MissedPairs& found) const {
        const bool hasVersions = m_run.stage().kind == StageKind::TemporalJoin;
        return {hasVersions ? Tr::tr("Rows missed the version that was in force")
                            : Tr::tr("Rows came after their partners had expired"),
                {(hasVersions ? Tr::tr("Rows that got an older version, or none: %1.")
                              : Tr::tr("Pairs that are in range and never came out: %1."))
                     .arg(countText(found.pairs)),
                 Tr::tr("The cause is rows that came behind the watermark: %1 in all, such as %2.")
                     .arg(countText(found.rows), rowName(m_run, row())),
                 Tr::tr("Flink counts none of them as dropped.")}};
    }

    FindingText operator()(const facts::LostWatermark& found) const {
        return {
            Tr::tr("A bug of Flink 1.20 lost a watermark"),
            {Tr::tr(
                 "At %1 one of two idle inputs came back, which raised the watermark to %2. The operator still counted as idle, so that was not sent on.")
                 .arg(m_text.time(m_finding.at), m_text.time(found.watermark)),
             Tr::tr("%1 would have fired then, and had to wait for the next watermark.")
                 .arg(waitingText(m_run, m_finding.item, m_run.history().windows[row()].bounds()))}};
    }

    FindingText operator()(const facts::UnflushedRows& found) const {
        return {
            .title = Tr::tr("A bug of Flink's loses rows of windows with an offset"),
            .sentences =
                {Tr::tr(
                     "SQL keeps rows in a buffer, and empties it where a window would end with no offset. That is FLINK-36664, and a time zone acts as an offset too."),
                 Tr::tr("Results that lack rows: %1. Results that never came: %2.")
                     .arg(countText(found.shortResults), countText(found.lostResults)),
                 Tr::tr(
                     "A checkpoint empties the buffer too, so with checkpoints only the rows since the last are lost. To lose none, shift the time in a computed column, and give the window no offset.")},
            .code = "row_time AS " + sqlShifted("event_time", -m_run.stage().offset)};
    }

    FindingText operator()(const facts::WipedRows& found) const {
        return {
            Tr::tr("A bug of Flink's dropped rows from the join's state"),
            {Tr::tr(
                 "When a timer of SQL's interval join finds that a key's earliest row has the time 0, it drops all that key's rows of that side, with no NULL pairs."),
             Tr::tr("Rows dropped like that: %1, such as %2. Use times above 0.")
                 .arg(countText(found.rows), rowName(m_run, row()))}};
    }

    FindingText operator()(const facts::RefiredWindows& found) const {
        return {
            Tr::tr("A bug of Flink 1.20 gave results for windows that had passed"),
            {Tr::tr(
                 "After a restore, the timers of SQL's windows start from no watermark. A late row then fires windows that had passed, with what is left of their rows. That is FLINK-36663."),
             Tr::tr("Results like that: %1.").arg(countText(found.results))}};
    }

    FindingText operator()(const facts::StateGrowth& found) const {
        return describeStateGrowth(m_run, m_finding, found, m_exact);
    }
    FindingText operator()(const facts::AlignmentStall& found) const {
        return describeAlignmentStall(m_run, m_finding, found);
    }
    FindingText operator()(const facts::RestartRepeats& found) const {
        return describeRepeats(m_run, m_finding, found);
    }
    FindingText operator()(const facts::LatePartition& found) const {
        return describeLatePartition(m_run, found, m_exact);
    }
    FindingText operator()(const facts::InputEnded& found) const { return describeEndedInput(m_run, found); }

    FindingText operator()(const facts::NoResults& found) const {
        using enum facts::NoResults::Reason;
        QString seen = found.never ? Tr::tr("%1 events came, and no result did.")
                                   : Tr::tr("%1 events have come since the last result.");
        seen = seen.arg(countText(found.events));
        switch (found.reason) {
        case LongDelay:
            return {Tr::tr("The watermark delay is so long that no result comes"),
                    {seen, Tr::tr("Event time moved by %1, but the watermark stays %2 behind it.")
                               .arg(rough(found.distance), durationText(currentDelay(m_settings).value_or(0)))}};
        case TimestampsStopped:
            return {Tr::tr("The timestamps have stopped moving"),
                    {seen,
                     Tr::tr("In that time the greatest timestamp rose by only %1, so the watermark stands still.")
                         .arg(rough(found.distance)),
                     Tr::tr("Check the producer's clock, and that the job takes event time from the right field.")}};
        case SidesApart:
            return {Tr::tr("The two sides of the join are too far apart to match"),
                    {seen, Tr::tr("The newest timestamps of the two streams are %1 apart.").arg(rough(found.distance)),
                     Tr::tr("Check the clock, unit and time zone of each stream, and where each starts to read.")}};
        case NoMatch:
            return {Tr::tr("The join finds no match"),
                    {seen, Tr::tr("Check that both streams have the same keys, at times that the join accepts.")}};
        case Trigger:
            return {Tr::tr("The count trigger does not fire"),
                    {seen, Tr::tr("It fires only when one key has %1 events in one window.")
                               .arg(triggerOf(m_run.stage()).count)}};
        case Dropped: return {Tr::tr("The job gives no results"), {seen, Tr::tr("Most of those events were dropped.")}};
        case Unknown: break;
        }
        return {Tr::tr("The job gives no results"),
                {seen, Tr::tr("A healthy job would have given many results in that time.")}};
    }

    FindingText operator()(const facts::UnreadEvents& found) const {
        return {Tr::tr("Some events are never read"),
                {Tr::tr("When the run ends, %1 of %2 events have not been read. The oldest has waited for %3.")
                     .arg(countText(found.count), countText(m_run.scenario().input.eventCount()),
                          rough(saturatedDifference(m_finding.at, found.oldestArrival))),
                 Tr::tr("The job reads too slowly, or the run ends too soon. No result includes these events.")}};
    }

private:
    bool isSql() const { return m_settings.api == Api::Sql; }
    std::size_t row() const { return m_finding.item.index; }
    QString name(const Lane& lane) const { return inputText(m_run.scenario(), lane); }
    QString rough(Millis duration) const { return roughly(duration, m_exact); }
    QString name(int stream) const { return streamName(m_settings, stream); }

    QString silenceOf(const QString& who, const Silence& silence) const {
        return Tr::tr("%1 had no event for %2, from %3 to %4, while the others had %5.")
            .arg(who, rough(silence.length()), m_text.time(silence.from), m_text.time(silence.to),
                 countText(silence.others));
    }
    static FindingText masked(const QString& who, const QStringList& seen) {
        return {Tr::tr("%1 is silent").arg(who),
                seen + QStringList{Tr::tr(
                           "Timestamps from the future hide that. Once they are mended, it will hold the watermark.")}};
    }
    FindingText otherStream(int stream, const QString& seen) const {
        return {Tr::tr("%1 holds the watermark").arg(name(stream)),
                {seen, isJoin(m_settings.stages.front())
                           ? Tr::tr("The join takes the lower watermark of its two streams.")
                           : Tr::tr("The operator takes the lowest watermark of all its streams.")}};
    }
    QString droppedOfAll(std::size_t dropped) const {
        return Tr::tr("Dropped as late: %1 of %2 events (%3).")
            .arg(countText(dropped), countText(m_finding.before.events), shareText(dropped, m_finding.before.events));
    }
    QString worstWas(Millis behind) const {
        return Tr::tr("The worst, %1, arrived %2 behind the watermark.").arg(eventName(m_run, row()), rough(behind));
    }

    Run m_run;
    const Settings& m_settings;
    const Finding& m_finding;
    TimeText m_text;
    QStringList& m_exact;
};

} // namespace

FindingText describe(const Run& run, const Finding& finding) {
    const Settings& settings = run.settings();
    QStringList exact;
    FindingText text = std::visit(Wording(run, finding, exact), finding.facts);
    text.exact = exact;
    if (finding.overdue > 0 && finding.stage > 0)
        text.sentences << Tr::tr("That reaches stage %1, %2, through the stages before it.")
                              .arg(QString::number(finding.stage), stageText(settings.stages[finding.stage]));
    if (finding.overdue > 0 && !resultsWaitForWatermarks(run.atStage(finding.stage))) {
        text.sentences << Tr::tr("Pairs still come out, but rows pile up in state. Held past their time: %1.")
                              .arg(countText(finding.overdue));
    } else if (finding.overdue > 0) {
        text.sentences << (settings.finish ? Tr::tr("Results that were due, and came only when the input ended: %1.")
                                           : Tr::tr("Results that were due, and never came: %1."))
                              .arg(countText(finding.overdue));
    }
    text.asItIs = figuresOf(Tr::tr("As it is"), finding.before, finding.cause);
    text.headings = finding.cause == Cause::StateGrowth
                        ? ChoiceText{Tr::tr("Choice"), Tr::tr("Peak"), Tr::tr("Dropped"), Tr::tr("Catch-up")}
                        : ChoiceText{Tr::tr("Choice"), Tr::tr("Results"), Tr::tr("Dropped"), Tr::tr("Wait")};
    for (const Choice& choice : finding.choices) {
        ChoiceText& worded = text.choices.emplace_back(describeChoice(run.scenario(), finding, choice));
        worded.code = (worded.code + u'\n' + text.code).trimmed();
    }
    for (const Choice& choice : finding.rejected)
        text.rejected.push_back(describeChoice(run.scenario(), finding, choice));
    if (!text.choices.empty())
        text.code = text.choices.front().code;

    const bool aboutIdleness =
        finding.cause == Cause::IdleTooSoon || finding.cause == Cause::SilentPartition ||
        (!finding.choices.empty() && describeChanges(settings, finding.choices.front().settings).idleness);
    if (aboutIdleness && run.scenario().origin.arrivals != Arrivals::Given)
        text.sentences << Tr::tr("This advice is weak: idleness depends on arrival times, and these were assumed.");
    for (QString& sentence : text.sentences)
        sentence = capitalized(sentence);
    text.title = capitalized(text.title);
    return text;
}

QStringList notesOn(const Run& run, const Summary& summary) {
    QStringList notes;
    if (summary.behind > summary.late && run.settings().time != TimeCharacteristic::Processing &&
        !isJoin(run.settings().stages.front())) {
        notes << (std::ranges::all_of(run.settings().stages, setsTimers)
                      ? Tr::tr("Events behind the watermark: %1. A process function takes them all.")
                      : Tr::tr(
                            "Events that were behind the watermark and kept, since their window was still open: %1."))
                     .arg(countText(summary.behind - summary.late));
    }
    if (summary.unread > 0)
        notes << Tr::tr("Records that are still waiting when the run stops, and play no part in it: %1.")
                     .arg(countText(summary.unread));
    const Run last = run.atStage(run.stageCount() - 1);
    const Column<Result>& results = last.history().results;
    const std::size_t steps =
        last.steps().partitionPoint([](const WatermarkStep& step) { return step.cause != StepCause::Finish; });
    const std::size_t before = results.partitionPoint([steps](const Result& result) { return result.steps <= steps; });
    if (const std::size_t fired =
            before == results.size() ? 0 : results.back().firings - (before == 0 ? 0 : results[before - 1].firings);
        fired > 0)
        notes
            << Tr::tr(
                   "Results that only the end of the input fired: %1. With an endless source, such as Kafka, they would still be waiting.")
                   .arg(countText(fired));
    return notes;
}

} // namespace wmlab
