#include "core/analysis/diagnosis.h"
#include "core/analysis/waiting.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/io/tr.h"

#include <cmath>

namespace wmlab {
namespace {

constexpr Millis kDefaultInterval = 200;
/// A result that came late weighs less than one that never came.
constexpr double kSlowWeight = 0.25;

/// Windows still unfired when the input stops, and the events in them.
struct Backlog {
    std::size_t windows = 0;
    std::size_t events = 0;
};

class StallFinder {
public:
    explicit StallFinder(Diagnosis& diagnosis);
    void findAll();

private:
    Backlog backlogUpTo(Millis watermark) const;
    bool holds(int stream, const Lane* input = nullptr) const;
    std::optional<Silence> harmfulSilence(const Traffic& traffic, std::size_t peers, int stream, const Lane* input);
    std::vector<Lane> muteInputs(int stream) const;
    QString whyMute(int stream, const std::vector<Lane>& mute) const;
    Settings withWatermarks(Settings settings, int stream) const;
    std::vector<Settings> withIdleness(Settings settings, int stream, Millis silence) const;
    void report(Cause cause, const QString& title, QStringList sentences, std::vector<Settings> fixes,
                const std::optional<Silence>& past = {});

    bool noWatermarks(int stream);
    bool otherStream(int stream);
    void unusedReaders(int stream);
    void rebalancedRows(int stream);
    void silentPartitions(int stream);
    void longInterval();
    void allQuiet();

    Diagnosis& m_diagnosis;
    const Settings& m_settings;
    const TrafficSurvey& m_survey;
    const TimeText& m_text;
    /// Without `finish`, which fires every window and so hides what held them.
    Run m_run;
    Millis m_until;
    std::optional<Waiting> m_waiting;
    /// The watermark that one generator over all events would have reached.
    Millis m_due = kMinWatermark;
    Backlog m_overdue;
    int m_mainStream = 0;
    /// Looking back at a silence reads the windows of that time, so only so many are examined.
    int m_looksLeft = 64;
};

StallFinder::StallFinder(Diagnosis& diagnosis)
    : m_diagnosis(diagnosis), m_settings(diagnosis.settings), m_survey(diagnosis.survey), m_text(diagnosis.text),
      m_run(diagnosis.run), m_until(m_run.scenario().until()) {
    if (m_settings.finish) {
        Scenario endless = m_run.scenario();
        endless.settings.finish = false;
        try {
            m_run = simulate(endless, diagnosis.stop);
        } catch (const RunError&) {
            // A script close to its time limit can pass it the second time.
            m_run = diagnosis.run;
        }
    }
    m_waiting = firstWaiting(m_run, m_until);
    for (int stream = 0; stream < std::ssize(m_settings.streams); ++stream) {
        const Traffic& traffic = m_survey.byStream[stream];
        m_due = std::max(m_due, saturatedDifference(traffic.maxTs, m_settings.streams[stream].strategy.distance()));
        if (traffic.events > m_survey.byStream[m_mainStream].events)
            m_mainStream = stream;
    }
    if (m_waiting && m_waiting->needs <= m_due)
        m_overdue = backlogUpTo(m_due);
}

Backlog StallFinder::backlogUpTo(Millis watermark) const {
    Backlog backlog;
    for (std::size_t index = 0; index < m_run.history().windows.size(); ++index) {
        const Window& window = m_run.history().windows[index];
        if (window.firstFiring == kNone && window.mergedInto == kNone && window.end - 1 <= watermark) {
            ++backlog.windows;
            backlog.events += window.count;
        }
    }
    if (m_settings.stages.front().kind == StageKind::Sliding)
        backlog.events /=
            static_cast<std::size_t>((m_settings.stages.front().size - 1) / m_settings.stages.front().slide + 1);
    return backlog;
}

/// Whether the stream, or that input of it, holds back the window that waits at the end.
bool StallFinder::holds(int stream, const Lane* input) const {
    return m_waiting && std::ranges::any_of(m_waiting->heldBy, [&](const Holder& holder) {
               return !holder.idle && holder.input.stream == stream && (input == nullptr || holder.input == *input);
           });
}

/// A silence that held up a window, and that chance does not explain among `peers` inputs that share the events.
std::optional<Silence> StallFinder::harmfulSilence(const Traffic& traffic, std::size_t peers, int stream,
                                                   const Lane* input) {
    const auto isLong = [&](const Silence& silence) {
        return std::max(silence.length(), silence.leadRise) > m_diagnosis.maxWait;
    };
    const auto isUnusual = [&](const Silence& silence) {
        const double byChance = (std::log(static_cast<double>(m_survey.all.events)) + 5) /
                                -std::log1p(-1 / static_cast<double>(std::max<std::size_t>(peers, 2)));
        const bool outOfCharacter = traffic.events >= 6 && silence.length() / 4 > traffic.secondLongest &&
                                    silence.length() >= traffic.longest.length() && silence.others >= 4 * peers;
        const bool sparse = traffic.events * 4 * peers <= m_survey.all.events;
        const bool mostOfTheInput = silence.others * 3 >= m_survey.all.events * 2;
        return static_cast<double>(silence.others) >= byChance || outOfCharacter ||
               ((sparse || mostOfTheInput) && silence.others >= 2 * peers);
    };
    const Silence& tail = traffic.tail;
    const bool stopped = tail.length() / 3 >= traffic.longest.length() && tail.others + 1 >= 2 * peers;
    if (m_overdue.windows > 0 && (traffic.events == 0 || (isLong(tail) && (stopped || isUnusual(tail)))) &&
        holds(stream, input))
        return Silence{tail.from, m_until, tail.others};

    // With idleness on, a pause that ended was either cut short or is one that the user chose to wait for.
    const Strategy& strategy = m_settings.streams[stream].strategy;
    const Silence& past = traffic.longest;
    if (strategy.idleness || past.length() <= m_diagnosis.maxWait || !isUnusual(past) || m_looksLeft-- <= 0)
        return std::nullopt;
    const std::optional<Waiting> then = firstWaiting(m_run, past.to - 1);
    const auto isIt = [&](const Holder& holder) {
        return !holder.idle && holder.input.stream == stream && (input == nullptr || holder.input == *input);
    };
    if (then && then->needs <= saturatedDifference(past.lead, strategy.distance()) &&
        std::ranges::any_of(then->heldBy, isIt))
        return past;
    return std::nullopt;
}

/// Generators that have seen events, and whose watermark has nothing to show for them.
std::vector<Lane> StallFinder::muteInputs(int stream) const {
    const Strategy& strategy = m_settings.streams[stream].strategy;
    const bool ticked =
        m_settings.interval == 0 || saturatedDifference(m_until, m_settings.start) >= m_settings.interval;
    if (strategy.isPeriodic() ? m_settings.interval > 0 : strategy.kind == StrategyKind::Script && !ticked)
        return {};
    std::vector<Lane> mute;
    for (std::size_t index = 0; index < m_survey.generators.size(); ++index) {
        const Lane& input = m_survey.generators[index];
        const Traffic& traffic = m_survey.byGenerator[index];
        if (input.stream != stream || traffic.events == 0)
            continue;
        const Column<SourceStep>& steps = stepsOf(m_run.source(), input);
        const Millis last = stateAt(steps, m_until).watermark;
        const bool stuck = strategy.kind == StrategyKind::Script && !steps.empty() && steps[0].watermark == last &&
                           m_overdue.windows > 0 && last < saturatedDifference(traffic.minTs, strategy.distance());
        if (last == kMinWatermark || stuck)
            mute.push_back(input);
    }
    return mute;
}

QString StallFinder::whyMute(int stream, const std::vector<Lane>& mute) const {
    const Strategy& strategy = m_settings.streams[stream].strategy;
    const QString names = inputsText(m_run.scenario(), mute);
    if (strategy.kind == StrategyKind::None)
        return Tr::tr("There is no watermark strategy, so no watermark comes from %1.").arg(names);
    if (strategy.isPunctuated())
        return Tr::tr("Only events of key %1 send a watermark, and none came on %2.")
            .arg(keyText(strategy.key.value_or("")), names);
    if (m_settings.interval == 0)
        return Tr::tr("The strategy emits on ticks, and an interval of 0 turns them off.");
    return Tr::tr("The script never sent a watermark that follows the events of %1.").arg(names);
}

Settings StallFinder::withWatermarks(Settings settings, int stream) const {
    Strategy& strategy = settings.streams[stream].strategy;
    if (!strategy.isPeriodic()) {
        const Millis disorder = m_survey.byStream[stream].disorder;
        const Millis delay = disorder == 0 ? 0 : roundedUp(std::min(disorder, m_diagnosis.maxWait));
        strategy = {.delay = std::max(strategy.delay, delay), .idleness = strategy.idleness};
    }
    if (settings.interval == 0)
        settings.interval = kDefaultInterval;
    return settings;
}

/// Timeouts well inside the silence. The first is also well above the pauses of the busiest input, if it can be.
std::vector<Settings> StallFinder::withIdleness(Settings settings, int stream, Millis silence) const {
    const Traffic& busiest = *std::ranges::max_element(m_survey.byGenerator, {}, &Traffic::events);
    const Millis safe = roundedUp(std::max(2 * std::min(busiest.longest.length(), kDay), m_diagnosis.maxWait / 2));
    const Millis first = std::min(safe, roundedDown(silence / 2));
    std::vector<Settings> candidates;
    for (const Millis timeout :
         {first, std::min(roundedUp(4 * first), roundedDown(silence / 2)), roundedDown(first / 4)}) {
        settings.streams[stream].strategy.idleness = timeout;
        candidates.push_back(settings);
    }
    return candidates;
}

void StallFinder::report(Cause cause, const QString& title, QStringList sentences, std::vector<Settings> fixes,
                         const std::optional<Silence>& past) {
    Finding finding{cause, title, std::move(sentences), {m_until}};
    if (past && past->to < m_until) {
        finding.evidence.at = past->to - 1;
        finding.harm = kSlowWeight * static_cast<double>(past->others);
    } else {
        finding.harm = static_cast<double>(std::max<std::size_t>(m_overdue.events, 1));
        const QString count = countText(m_overdue.windows);
        if (m_overdue.windows > 0 && m_settings.finish)
            finding.sentences << Tr::tr("Results that were due, and came only when the input ended: %1.").arg(count);
        else if (m_overdue.windows > 0)
            finding.sentences << Tr::tr("Results that were due, and never came: %1.").arg(count);
    }
    if (const std::optional<Waiting> waiting = firstWaiting(m_run, finding.evidence.at))
        finding.evidence.window = waiting->window;

    // The end of the input fires everything, so the place to look is just before it.
    if (m_settings.finish && finding.evidence.at == m_until)
        finding.evidence.at = std::max(m_settings.start, m_until - 1);

    // Where several things hold the watermark, mending one shows no gain until the others are mended too.
    Settings all = fixes.front();
    for (int stream = 0; stream < std::ssize(all.streams); ++stream) {
        if (!muteInputs(stream).empty())
            all = withWatermarks(all, stream);
        if (holds(stream) && !all.streams[stream].strategy.idleness)
            all = withIdleness(all, stream, saturatedDifference(m_until, m_settings.start)).front();
    }
    finding.fix = m_diagnosis.bestFix(fixes);
    if (!finding.fix)
        finding.fix = m_diagnosis.bestFix({all});
    m_diagnosis.report(std::move(finding));
}

bool StallFinder::noWatermarks(int stream) {
    const std::vector<Lane> mute = muteInputs(stream);
    const Strategy& strategy = m_settings.streams[stream].strategy;
    // A marker or a script's watermark may simply not have been due yet.
    const bool neverWill = strategy.kind == StrategyKind::None || strategy.isPeriodic();
    const bool holding = std::ranges::any_of(mute, [&](const Lane& input) { return holds(stream, &input); });
    const bool nothingMoved = m_run.watermarkAt(m_until) == kMinWatermark;
    if (!m_waiting || mute.empty() || !(holding || nothingMoved) || (!neverWill && m_overdue.windows == 0))
        return false;
    if (stream != m_mainStream && muteInputs(m_mainStream).empty()) {
        std::vector<Settings> fixes = withIdleness(m_settings, stream, m_survey.byStream[stream].tail.length());
        fixes = {fixes.front(), withWatermarks(m_settings, stream)};
        report(Cause::OtherStream, Tr::tr("Stream %1 holds the watermark").arg(stream),
               {whyMute(stream, mute), Tr::tr("The operator takes the lowest watermark of all its streams.")}, fixes);
    } else if (stream == m_mainStream) {
        Settings fixed = m_settings;
        for (int each = 0; each < std::ssize(fixed.streams); ++each) {
            if (!muteInputs(each).empty())
                fixed = withWatermarks(fixed, each);
        }
        report(Cause::NoWatermarks, Tr::tr("Nothing sends a watermark"),
               {whyMute(stream, mute), Tr::tr("Event time stands still, and Flink reports no error.")}, {fixed});
        m_diagnosis.findings.back().harm = static_cast<double>(m_survey.all.events);
    }
    return true;
}

bool StallFinder::otherStream(int stream) {
    if (m_settings.streams.size() < 2)
        return false;
    const Traffic& traffic = m_survey.byStream[stream];
    const QString title = Tr::tr("Stream %1 holds the watermark").arg(stream);
    const QString rule = Tr::tr("The operator takes the lowest watermark of all its streams.");
    if (const std::optional<Silence> silence = harmfulSilence(traffic, m_settings.streams.size(), stream, nullptr)) {
        const QString seen = Tr::tr("Stream %1 had no event from %2 to %3, while the others had %4.")
                                 .arg(QString::number(stream), m_text.time(silence->from), m_text.time(silence->to),
                                      countText(silence->others));
        report(Cause::OtherStream, title, {seen, rule}, withIdleness(m_settings, stream, silence->length()), silence);
        return true;
    }
    const Millis moved = saturatedDifference(traffic.maxTs, traffic.minTs);
    const Millis behind = saturatedDifference(m_survey.all.maxTs, traffic.maxTs);
    if (m_overdue.windows == 0 || !holds(stream) || behind <= 2 * m_diagnosis.maxWait || moved > behind / 3)
        return false;
    const QString seen = Tr::tr("The timestamps of stream %1 moved by only %2, and end %3 behind the others.")
                             .arg(QString::number(stream), durationText(moved), durationText(behind));
    report(Cause::OtherStream, title, {seen, rule},
           withIdleness(m_settings, stream, std::max(traffic.longest.length(), traffic.tail.length())));
    return true;
}

void StallFinder::unusedReaders(int stream) {
    const Stream& spec = m_settings.streams[stream];
    const Lane first{stream, spec.partitions};
    // With idleness they hold the watermark only until the timeout.
    if (!holds(stream, &first) || (spec.strategy.idleness && m_overdue.windows == 0))
        return;
    std::vector<Lane> unused;
    for (int reader = spec.partitions; reader < spec.readerCount(); ++reader)
        unused.push_back({stream, reader});
    Settings fewer = m_settings;
    fewer.streams[stream].readers = spec.partitions;
    report(Cause::UnusedReader, Tr::tr("There are more readers than partitions"),
           {Tr::tr("Readers: %1. Partitions: %2. That leaves nothing to read for %3.")
                .arg(countText(spec.readerCount()), countText(spec.partitions), inputsText(m_run.scenario(), unused)),
            Tr::tr("A reader with no partition sends no watermark, and the operator waits for every reader.")},
           {fewer});
    m_diagnosis.findings.back().harm = static_cast<double>(m_survey.all.events);
}

void StallFinder::rebalancedRows(int stream) {
    if (m_overdue.windows == 0)
        return;
    const Stream& spec = m_settings.streams[stream];
    const Millis enough = m_waiting->needs + spec.strategy.distance();
    std::size_t generators = 0;
    std::size_t behind = 0;
    for (std::size_t index = 0; index < m_survey.generators.size(); ++index) {
        if (m_survey.generators[index].stream == stream) {
            ++generators;
            behind += m_survey.byGenerator[index].maxTs < enough ? 1 : 0;
        }
    }
    // On a long feed the last window is often a row or two short, and that is no fault.
    const bool matters = m_overdue.events * 4 >= m_survey.all.events ||
                         saturatedDifference(m_due, m_waiting->needs) > m_diagnosis.maxWait;
    if (behind == 0 || behind == generators || !matters || !holds(stream))
        return;
    Settings one = m_settings;
    one.streams[stream].partitions = 1;
    one.streams[stream].readers.reset();
    report(Cause::RebalancedRows, Tr::tr("One feed is dealt over %1 generators").arg(generators),
           {Tr::tr("Rows go to the generators in turn, and the operator takes the lowest of their watermarks."),
            Tr::tr("%1 needs a row at %2 or later on every one of them, and has that on only %3.")
                .arg(windowText(m_run, m_waiting->window, m_waiting->bounds), m_text.time(enough),
                     countText(generators - behind))},
           {one});
}

void StallFinder::silentPartitions(int stream) {
    std::vector<std::pair<Silence, Lane>> silent;
    for (std::size_t index = 0; index < m_survey.generators.size(); ++index) {
        const Lane& input = m_survey.generators[index];
        if (input.stream != stream)
            continue;
        if (const auto silence =
                harmfulSilence(m_survey.byGenerator[index], m_survey.generators.size(), stream, &input))
            silent.emplace_back(*silence, input);
    }
    if (silent.empty())
        return;
    std::ranges::sort(silent, {}, [&](const auto& each) {
        return std::tuple(each.first.to != m_until, -each.first.length(), each.second);
    });
    // Under placement `operator`, a reader with one partition is known to its user by that partition.
    const Stream& spec = m_settings.streams[stream];
    std::vector<Lane> inputs;
    for (auto [silence, input] : silent) {
        if (input.partition < 0 && input.reader + spec.readerCount() >= spec.partitions)
            input.partition = input.reader;
        inputs.push_back(input);
    }
    const Silence worst = silent.front().first;
    const QString name = inputText(m_run.scenario(), inputs.front());
    QStringList sentences{Tr::tr("%1 had no event from %2 to %3, while the others had %4.")
                              .arg(name, m_text.time(worst.from), m_text.time(worst.to), countText(worst.others))};
    if (inputs.size() > 1)
        sentences
            << Tr::tr("%1 fell silent too.").arg(inputsText(m_run.scenario(), {inputs.begin() + 1, inputs.end()}));
    sentences << (spec.strategy.idleness
                      ? Tr::tr("Until its idleness of %1 runs out, the operator's watermark cannot pass it.")
                            .arg(durationText(*spec.strategy.idleness))
                      : Tr::tr("The operator takes the lowest watermark of all its inputs, so it stood still."));
    report(Cause::SilentPartition, Tr::tr("%1 is silent and holds the watermark").arg(name), sentences,
           withIdleness(m_settings, stream, worst.length()), worst);
}

void StallFinder::longInterval() {
    const Millis interval = m_settings.interval;
    const Stage& op = m_settings.stages.front();
    const bool isLong = (interval > kSecond && 4 * interval >= m_diagnosis.maxWait) ||
                        (interval > kDefaultInterval && gridOf(op) && interval >= 2 * op.size);
    if (!isLong)
        return;
    Settings shorter = m_settings;
    shorter.interval = kDefaultInterval;
    const std::optional<Fix> fix = m_diagnosis.bestFix({shorter});
    if (!fix)
        return;
    const Summary& before = m_diagnosis.before;
    const double saved = before.meanWait && fix->after.meanWait ? *before.meanWait - *fix->after.meanWait : 0;
    const bool firesMore = fix->after.open < before.open;
    if (!firesMore && !setsTimers(op) && saved < static_cast<double>(interval) / 20)
        return;
    Finding finding{Cause::LongInterval,
                    Tr::tr("Results wait for the next tick"),
                    {Tr::tr("Watermarks are sent only every %1, and a window that is due waits for that.")
                         .arg(durationText(interval))},
                    {m_until},
                    static_cast<double>(m_overdue.events) + kSlowWeight * static_cast<double>(m_survey.all.events),
                    fix};
    if (firesMore && m_waiting)
        finding.evidence.window = m_waiting->window;
    else if (!m_run.history().results.empty())
        finding.evidence = {m_run.history().results[0].at, std::nullopt, m_run.history().results[0].window};
    m_diagnosis.report(std::move(finding));
}

void StallFinder::allQuiet() {
    if (m_settings.finish || !m_waiting)
        return;
    const Millis last = m_run.input().at()[m_survey.all.lastRow];
    const Millis quiet = saturatedDifference(m_until, last);
    const Millis beyondTick = quiet - m_settings.interval;
    const Millis meanGap = saturatedDifference(last, m_run.input().at()[0]) / static_cast<Millis>(m_survey.all.events);
    const bool unusual = beyondTick / 2 > m_survey.all.longest.length() || beyondTick / 10 > meanGap;
    const bool idle = !m_run.steps().empty() && m_run.steps().back().idle;
    if (!unusual || (!idle && beyondTick <= std::min(m_diagnosis.maxWait, 10 * kSecond)))
        return;
    // Other causes explain the windows that were already due, and have a fix.
    const Backlog open = backlogUpTo(kMaxWatermark);
    const double harm = m_diagnosis.findings.empty() ? static_cast<double>(open.events) : 0;
    m_diagnosis.report(
        {Cause::AllQuiet,
         Tr::tr("Every input has stopped"),
         {Tr::tr("No event has come for %1, since %2. Results still to come: %3.")
              .arg(durationText(quiet), m_text.time(last), countText(open.windows)),
          Tr::tr("Only a newer event moves the watermark. Idleness does not help: it lets other inputs go on, and "
                 "there are none."),
          Tr::tr("Have the producer send heartbeat events, or add a processing-time trigger for early results.")},
         {m_until, std::nullopt, m_waiting->window},
         harm});
}

void StallFinder::findAll() {
    for (int stream = 0; stream < std::ssize(m_settings.streams); ++stream) {
        unusedReaders(stream);
        if (noWatermarks(stream) || otherStream(stream))
            continue;
        if (m_run.input().eventsNamePartitions(stream))
            silentPartitions(stream);
        else
            rebalancedRows(stream);
    }
    longInterval();
    allQuiet();
}

} // namespace

void findStalls(Diagnosis& diagnosis) {
    StallFinder(diagnosis).findAll();
}

} // namespace wmlab
