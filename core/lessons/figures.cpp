#include "core/lessons/figures.h"

#include "core/engine/summary.h"
#include "core/lessons/durations.h"
#include "core/query/joins.h"
#include "core/query/naming.h"
#include "core/query/windows.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QRegularExpression>

namespace wmlab {
namespace {

/// A bare number, as code needs it.
QString numberIn(const QString& unit, Millis time) {
    if (unit == "ms")
        return QString::number(time);
    return time % kSecond == 0 ? QString::number(time / kSecond)
                               : QString::number(static_cast<double>(time) / kSecond, 'f', 3);
}

QString duration(Millis duration, const QString& unit) {
    return unit.isEmpty() ? durationText(duration) : numberIn(unit, duration);
}

template <typename Holds>
std::size_t countBelow(std::size_t end, Holds holds) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < end; ++index)
        count += holds(index) ? 1 : 0;
    return count;
}

std::size_t pairsUpTo(const Run& run, std::size_t row, Millis at) {
    const std::vector<std::size_t> pairs = matchesOf(run, row);
    return countBelow(pairs.size(), [&](std::size_t each) {
        return run.timeOf({Item::Kind::Match, pairs[each]}) <= at;
    });
}

/// The counts that a key's window has emitted, in every attempt of the job.
QString countsEmitted(const Run& run, const Window& window, Millis at) {
    const Column<Result>& results = run.history().results;
    QStringList counts;
    for (std::size_t index = 0, end = countUpTo(results, at); index < end; ++index) {
        const Window& other = run.history().windows[results[index].window];
        if (results[index].fires && other.key == window.key && other.bounds().start == window.bounds().start)
            counts << QString::number(results[index].count);
    }
    return counts.isEmpty() ? "–" : counts.join(", ");
}

} // namespace

FigureName::FigureName(const QString& figure) {
    static const QRegularExpression syntax(R"(^([A-Za-z]+)(?: (-?\d{1,18})(?: (.+?))?)?(?::(ms|s))?$)");
    const QRegularExpressionMatch parts = syntax.match(figure);
    name = parts.captured(1);
    if (parts.hasCaptured(2))
        number = parts.captured(2).toLongLong();
    if (parts.hasCaptured(3))
        key = parts.captured(3);
    unit = parts.captured(4);
}

QString Figures::value(const QString& figure) const {
    const auto [name, number, key, unit] = FigureName(figure);
    Text text = number ? ofWindow(name, *number, key, unit) : ofRun(name, unit);
    if (!text && number && !key) {
        text = ofRecord(name, *number, unit);
        text = text ? text : ofInput(name, *number, unit);
    }
    if (!text)
        throw InputError({}, Tr::tr("“%1” is not a figure. Write one such as late, ts 3 or count 10000; the manual's "
                                    "page on lessons lists them all. For a plain brace, put a space after it.")
                                 .arg(figure.left(60)));
    return *text;
}

QString Figures::fill(const QString& text) const {
    static const QRegularExpression placeholder(R"(\{([A-Za-z][^{}\n]*)\})");
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        filled += text.mid(done, match.capturedStart() - done) + value(match.captured(1));
        done = match.capturedEnd();
    }
    return filled + text.mid(done);
}

std::size_t Figures::record(Millis number) const {
    if (number < 0 || number >= static_cast<Millis>(m_run.input().size()))
        throw InputError({},
                         Tr::tr("The input has no record %1 at this step. Records are counted from 0.").arg(number));
    return static_cast<std::size_t>(number);
}

std::size_t Figures::window(Millis start, const std::optional<QString>& key) const {
    for (std::size_t index = countsAt(m_run, m_at).windows; index-- > 0;) {
        if (windowAt(m_run, index, m_at).bounds.start == start &&
            (!key || m_run.keys().name(m_run.history().windows[index].key) == key->toStdString()))
            return index;
    }
    throw InputError({}, Tr::tr("No such window or timer has opened at this step. Name it by its start in "
                                "milliseconds, which is not %1, or move the playhead on.")
                             .arg(start));
}

Figures::Text Figures::ofRun(const QString& name, const QString& unit) const {
    if (durationNames().contains(name))
        return duration(durationOf(m_run.settings(), name, m_run.stageIndex()), unit);
    if (name == "transit")
        return duration(m_run.settings().transit, unit);
    if (name == "now")
        return time(m_at, unit);
    if (name == "watermark")
        return time(m_run.watermarkAt(m_at), unit);
    const StageCounts tally = countsAt(m_run, m_at);
    if (name == "max") {
        Millis greatest = kMinWatermark;
        for (std::size_t row = 0; row < tally.records; ++row)
            greatest = m_run.input()[row].isEvent() ? std::max(greatest, m_run.timestampOf(row)) : greatest;
        return time(greatest, unit);
    }
    const Column<WatermarkStep>& steps = m_run.steps();
    if (name == "watermarks")
        return countText(countBelow(countUpTo(steps, m_at), [&](std::size_t step) { return !steps[step].isStatus; }));
    const QMap<QString, std::size_t> counts{{"events", tally.events},
                                            {"late", tally.late},
                                            {"fired", tally.fired},
                                            {"open", tally.open},
                                            {"held", tally.held},
                                            {"peak", m_run.history().peak.held},
                                            {"inputs", lanesOf(m_run).size()},
                                            {"subtasks", static_cast<std::size_t>(m_run.stage().parallelism)}};
    return counts.contains(name) ? Text(countText(counts[name])) : std::nullopt;
}

Figures::Text Figures::ofRecord(const QString& name, Millis number, const QString& unit) const {
    if (!QStringList{"ts", "date", "at", "processed", "met", "event", "key", "fate", "joined", "pairs"}.contains(name))
        return std::nullopt;
    const std::size_t row = record(number);
    const Record taken = m_run.input()[row];
    if (name == "ts")
        return time(taken.ts, unit);
    if (name == "date")
        return m_text.fullTime(taken.ts);
    if (name == "at")
        return time(taken.at, unit);
    if (name == "processed")
        return time(taken.at + m_run.settings().transit, unit);
    if (name == "met")
        return time(m_run.watermarkSeenBy(row), unit);
    if (!taken.isEvent())
        throw InputError({}, Tr::tr("Record %1 is not an event. Records are counted from 0.").arg(number));
    if (name == "event")
        return eventName(m_run, row);
    if (name == "key")
        return keyText(m_run.input().keyName(row));
    if (name == "pairs")
        return countText(isJoin(m_run.stage()) ? pairsUpTo(m_run, row, m_at) : 0);
    if (name == "joined")
        return countText(m_run.assignedWindows(row).size());
    return QStringList{"on-time", "behind", "refired", "dropped", "no-window"}.value(
        static_cast<int>(m_run.fateOf(row)));
}

Figures::Text Figures::ofWindow(const QString& name, Millis start, const std::optional<QString>& key,
                                const QString& unit) const {
    if (!QStringList{"window", "start", "end", "needs", "count", "firings", "results", "firedAt", "closedAt", "firedBy"}
             .contains(name))
        return std::nullopt;
    const std::size_t index = this->window(start, key);
    const WindowState state = windowAt(m_run, index, m_at);
    if (name == "window")
        return m_text.window(state.bounds);
    if (name == "start")
        return time(start, unit);
    if (name == "end" || name == "needs")
        return time(state.bounds.end - (name == "needs" ? 1 : 0), unit);
    if (name == "count")
        return state.count ? countText(*state.count) : "?";
    const Column<Result>& results = m_run.history().results;
    if (name == "firings")
        return countText(countBelow(countUpTo(results, m_at), [&](std::size_t result) {
            return results[result].window == index && results[result].fires;
        }));
    const Window& window = m_run.history().windows[index];
    if (name == "results")
        return countsEmitted(m_run, window, m_at);
    const Millis at = name == "closedAt" ? m_run.goneAt(window) : m_run.firedAt(window);
    if (at > m_at)
        throw InputError({}, Tr::tr("“%1” has not happened at this step. Move the playhead on.")
                                 .arg(name + u' ' + QString::number(start)));
    return time(name == "firedBy" ? m_run.input().ts()[results[window.firstFiring].records - 1] : at, unit);
}

Figures::Text Figures::ofInput(const QString& name, Millis number, const QString& unit) const {
    if (name != "input" && name != "idleAt")
        return std::nullopt;
    const std::vector<Lane> lanes = lanesOf(m_run);
    if (number < 0 || number >= std::ssize(lanes))
        throw InputError(
            {}, Tr::tr("There is no partition or reader %1 at this step. They are counted from 0.").arg(number));
    const Column<SourceState>& steps = statesOf(m_run.source(), lanes[static_cast<std::size_t>(number)]);
    if (name == "input")
        return time(stateAt(steps, m_at).watermark, unit);
    for (std::size_t step = countUpTo(steps, m_at); step-- > 0;) {
        if (steps[step].idle && (step == 0 || !steps[step - 1].idle))
            return time(steps[step].at, unit);
    }
    throw InputError(
        {},
        Tr::tr("“%1” has not happened at this step. Move the playhead on.").arg(name + u' ' + QString::number(number)));
}

QString Figures::time(Millis time, const QString& unit) const {
    if (!unit.isEmpty())
        return numberIn(unit, time);
    if (time == kMinWatermark || time == kMaxWatermark)
        return time == kMinWatermark ? "Long.MIN_VALUE" : "Long.MAX_VALUE";
    return m_text.time(time);
}

} // namespace wmlab
