#include "core/query/narration.h"

#include "core/engine/operators/key_groups.h"
#include "core/query/attempts.h"
#include "core/query/joins.h"
#include "core/query/naming.h"
#include "core/query/windows.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

QString number(double value) {
    return QString::number(value, 'g', 12);
}

} // namespace

QString Narrator::record(std::size_t row) const {
    const Record record = m_run.input()[row];
    QString line = record.isEvent()                             ? eventName(m_run, row)
                   : record.route.kind == RecordKind::Watermark ? "/watermark " + m_text.time(record.ts).remove(" s")
                   : record.route.kind == RecordKind::Idle      ? "/idle"
                   : record.route.kind == RecordKind::Begin     ? "/begin"
                                                                : "/end";
    if (record.value != 0)
        line += u' ' + number(record.value);
    const std::vector<Stream>& streams = m_run.settings().streams;
    if (m_run.stageIndex() == 0 && (streams.size() > 1 || streams.front().partitions > 1))
        line += " · " + laneName(m_run, {record.route.stream, 0, m_run.partitionOf(row)});
    return line;
}

QString Narrator::joined(std::size_t row) const {
    if (joins(m_run.stage())) {
        const std::optional<Millis> until = heldUntil(m_run, row);
        return m_run.history().join.rows[row].exit == Exit::NotKept ? Tr::tr("is not kept")
               : until ? Tr::tr("is kept until watermark %1").arg(m_text.time(*until))
                       : Tr::tr("is a version from %1 on").arg(m_text.time(m_run.timestampOf(row)));
    }
    if (setsTimers(m_run.stage()))
        return Tr::tr("sets a timer for %1").arg(m_text.time(windowFor(m_run.stage(), m_run.windowTimeOf(row)).start));
    const std::vector<TimeWindow> windows = m_run.windowsJoinedBy(row);
    if (windows.size() == 1)
        return Tr::tr("joins window %1").arg(m_text.window(windows.front()));
    if (windows.size() == 2)
        return Tr::tr("joins windows %1 and %2").arg(m_text.window(windows.front()), m_text.window(windows.back()));
    return Tr::tr("joins %1 windows, %2 to %3")
        .arg(countText(windows.size()), m_text.window(windows.front()), m_text.window(windows.back()));
}

QString Narrator::outcome(std::size_t row) const {
    const bool again = m_run.stageIndex() == 0 && m_run.reading().isReadAgain(row);
    return again ? Tr::tr("read again: %1").arg(fate(row)) : fate(row);
}

QString Narrator::fate(std::size_t row) const {
    if (const RecordKind kind = m_run.input().route()[row].kind; kind >= RecordKind::Begin)
        return kind == RecordKind::Begin ? Tr::tr("the partition is discovered") : Tr::tr("the partition ends");
    switch (m_run.fateOf(row)) {
    case Fate::OnTime: return joined(row);
    case Fate::Behind:
    case Fate::Refired: return Tr::tr("behind the watermark, %1").arg(joined(row));
    case Fate::NoWindow: return Tr::tr("falls between windows");
    case Fate::NotEvent:
        return laneOf(m_run, row).partition < 0
                   ? Tr::tr("ignored: the assigner after the source makes its own watermarks")
                   : Tr::tr("sent by the source");
    case Fate::Dropped: break;
    }
    if (joins(m_run.stage()))
        return Tr::tr("late: the watermark was at %1").arg(m_text.time(m_run.watermarkMetBy(row)));
    const TimeWindow window = windowFor(m_run.stage(), m_run.windowTimeOf(row));
    if (window.end <= m_run.windowTimeOf(row))
        return Tr::tr("late, and between windows");
    const std::size_t closing =
        m_run.firstStepReaching(window.end - 1 + m_run.lateness(), m_run.attemptOfRow(row)).value_or(0);
    return Tr::tr("late: window %1 closed at %2").arg(m_text.window(window), m_text.time(m_run.steps()[closing].at));
}

QString Narrator::step(std::size_t index) const {
    const InputStep& step = m_run.steps()[index];
    if (step.cause == StepCause::Checkpoint)
        return Tr::tr("a checkpoint is taken");
    if (step.cause == StepCause::Failure)
        return Tr::tr("the job fails: watermark → none");
    if (step.cause == StepCause::Restart)
        return restartOf(m_run, index).checkpoint ? Tr::tr("the job restarts from the checkpoint")
                                                  : Tr::tr("the job restarts from nothing");
    if (step.isStatus)
        return step.idle ? Tr::tr("all input is idle") : Tr::tr("the input is active again");
    return Tr::tr("watermark → %1").arg(m_text.time(step.watermark));
}

QString Narrator::result(std::size_t index) const {
    const Result& result = m_run.history().results[index];
    const Window& window = m_run.history().windows[result.window];
    const QString name = windowName(window.key, window.bounds());
    if (result.cause == ResultCause::Failure)
        return Tr::tr("%1 goes with the attempt").arg(name);
    if (setsTimers(m_run.stage()))
        return Tr::tr("%1 runs").arg(name);
    if (!result.fires)
        return (window.firstFiring == kNone ? Tr::tr("%1 closes with no final firing") : Tr::tr("%1 closes")).arg(name);
    const QString totals = result.sum == 0
                               ? Tr::tr("count %1").arg(countText(result.count))
                               : Tr::tr("count %1, sum %2").arg(countText(result.count), number(result.sum));
    return (result.early                                                            ? Tr::tr("%1 fires early: %2")
            : window.firstFiring == index && !earlierFiringOf(m_run, result.window) ? Tr::tr("%1 fires: %2")
                                                                                    : Tr::tr("%1 fires again: %2"))
        .arg(name, totals);
}

QString Narrator::pair(std::size_t index) const {
    const Pair& pair = m_run.history().join.pairs[index];
    return pair.right == kNone ? Tr::tr("%1 comes out with NULL").arg(rowName(m_run, pair.left))
                               : Tr::tr("%1 joins %2").arg(rowName(m_run, pair.left), rowName(m_run, pair.right));
}

QString Narrator::windowName(KeyId key, TimeWindow window) const {
    const bool timer = setsTimers(m_run.stage());
    if (!m_run.stage().keyed || (m_run.stageIndex() > 0 && m_run.keys().name(key).empty()))
        return (timer ? Tr::tr("timer %1") : Tr::tr("window %1")).arg(bounds(window));
    return (timer ? Tr::tr("timer %1 of %2") : Tr::tr("window %1 of %2"))
        .arg(bounds(window), keyText(m_run.keys().name(key)));
}

QString Narrator::bounds(TimeWindow window) const {
    return setsTimers(m_run.stage()) ? m_text.time(window.start) : m_text.window(window);
}

QString Narrator::recordDetails(std::size_t row) const {
    const Record event = m_run.input()[row];
    QStringList lines{
        record(row), outcome(row),
        Tr::tr("arrived at %1, on %2").arg(m_text.fullTime(event.at), laneName(m_run, laneOf(m_run, row)))};
    if (!event.isEvent())
        return lines.join(u'\n');
    lines << Tr::tr("timestamp: %1 (%2 ms)").arg(m_text.fullTime(m_run.timestampOf(row))).arg(m_run.timestampOf(row))
          << Tr::tr("watermark then: %1").arg(m_text.fullTime(m_run.watermarkMetBy(row)));
    if (const int parallelism = parallelismOf(m_run.stage()); parallelism > 1)
        lines << Tr::tr("subtask %1").arg(subtaskOf(m_run.input().keyName(row), parallelism));
    return lines.join(u'\n');
}

QString Narrator::windowDetails(std::size_t index, Millis at) const {
    const Window& window = m_run.history().windows[index];
    const WindowState state = windowAt(m_run, index, at);
    const bool timer = setsTimers(m_run.stage());
    QStringList lines{windowName(window.key, state.bounds),
                      (m_run.isRestored(index) ? Tr::tr("restored at %1") : Tr::tr("first event at %1"))
                          .arg(m_text.fullTime(m_run.openedAt(index)))};
    // A window that is purged never gives the count of all that it took.
    if (state.count && !timer)
        lines << (triggerOf(m_run.stage()).purge ? Tr::tr("events taken, purged or not: %1") : Tr::tr("count %1"))
                     .arg(countText(*state.count));
    if (m_run.firedAt(window) <= at)
        lines << Tr::tr("fired at %1").arg(m_text.fullTime(m_run.firedAt(window)));
    else if (state.phase == WindowPhase::Open && m_run.settings().time != TimeCharacteristic::Processing &&
             triggerOf(m_run.stage()).kind != TriggerKind::Count)
        lines << Tr::tr("fires at watermark %1").arg(m_text.fullTime(state.bounds.end - 1));
    if (state.phase == WindowPhase::Absorbed)
        lines << Tr::tr("merged into a larger session at %1").arg(m_text.fullTime(m_run.goneAt(window)));
    else if (state.phase == WindowPhase::Closed && !timer)
        lines << (window.firstFiring == kNone ? Tr::tr("closed at %1, with no final firing") : Tr::tr("closed at %1"))
                     .arg(m_text.fullTime(m_run.goneAt(window)));
    return lines.join(u'\n');
}

QString Narrator::stepDetails(std::size_t index) const {
    const InputStep& step = m_run.steps()[index];
    return Tr::tr("watermark %1\nsince %2").arg(m_text.fullTime(step.watermark), m_text.fullTime(step.at));
}

QString Narrator::fateName(Fate fate) {
    switch (fate) {
    case Fate::OnTime: return Tr::tr("on time");
    case Fate::Behind: return Tr::tr("behind");
    case Fate::Refired: return Tr::tr("refired");
    case Fate::Dropped: return Tr::tr("dropped");
    case Fate::NoWindow: return Tr::tr("no window");
    case Fate::NotEvent: break;
    }
    return {};
}

} // namespace wmlab
