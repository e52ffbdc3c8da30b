#include "core/analysis/release.h"

#include "core/analysis/search.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/io/time_text.h"
#include "core/io/tr.h"
#include "core/model/limits.h"
#include "core/model/parallel.h"

#include <set>

namespace wmlab {
namespace {

/// A scenario up to `at` with the same watermarks. Between two ticks, a periodic generator needs only its highest
/// event.
Scenario thinnedUpTo(const Run& run, const Generators& generators, Millis at, const std::stop_token& stop) {
    Scenario thin{run.settings(), run.input().withoutRecords()};
    Settings& settings = thin.settings;
    settings.until = at;
    settings.finish = false;
    std::vector<bool> thinned;
    thinned.reserve(settings.streams.size());
    for (const Stream& stream : settings.streams)
        thinned.push_back(stream.strategy.isPeriodic() || stream.strategy.kind == StrategyKind::None);

    std::vector<Record> period;
    std::vector<std::size_t> kept(generators.size(), kNone);
    const auto flush = [&] {
        throwIfStopped(stop);
        for (const Record& record : period)
            kept[generators.indexOf(record.route.stream, record.route.partition)] = kNone;
        thin.input.append(period);
        period.clear();
    };
    const EventLog& log = run.input();
    Millis nextTick = settings.interval > 0 ? settings.start : kMaxWatermark;
    for (std::size_t row = 0, rows = log.rowsUpTo(at); row < rows; ++row) {
        if (const Millis now = log.at()[row]; now >= nextTick) {
            flush();
            const Millis interval = settings.interval;
            nextTick =
                now + interval - floorMod(floorMod(now, interval) - floorMod(settings.start, interval), interval);
        }
        const Route route = log.route()[row];
        const int partition = run.partitionOf(row);
        if (route.kind == RecordKind::Event && thinned[route.stream]) {
            std::size_t& index = kept[generators.indexOf(route.stream, partition)];
            if (index != kNone) {
                period[index].ts = std::max(period[index].ts, run.timestampOf(row));
                continue;
            }
            index = period.size();
        }
        Record& record = period.emplace_back(log[row]);
        record.route.partition = static_cast<std::uint16_t>(partition);
        if (record.isEvent())
            record.ts = run.timestampOf(row);
    }
    flush();
    if (settings.time == TimeCharacteristic::Ingestion)
        settings.time = TimeCharacteristic::Event;
    return thin;
}

class ReleaseSearch {
public:
    ReleaseSearch(const Run& run, const Waiting& waiting, const std::stop_token& stop)
        : m_run(run), m_waiting(waiting), m_stop(stop), m_generators(run.settings()),
          m_base(thinnedUpTo(run, m_generators, waiting.at, stop)),
          m_key(run.keys().name(run.history().windows[waiting.window].key)) {}

    std::optional<Release> find();

private:
    using Choice = std::vector<std::size_t>;

    std::optional<SourceHistory> play(const Release& events) const;
    bool fires(const Release& events) const;
    bool sortGenerators(const SourceHistory& ticked);
    ReleaseEvent eventOn(std::size_t generator, Millis timestamp) const;
    Millis plainTimestamp(std::size_t generator) const;
    Release eventsFor(const Choice& extra) const;
    std::optional<Choice> chooseExtra();
    bool tryChoices(Choice& choice, std::size_t from, std::size_t size);
    void lower(Release& events, std::size_t first, std::size_t count) const;
    const Strategy& strategyOf(std::size_t generator) const {
        return m_run.settings().streams[m_generators[generator].stream].strategy;
    }

    const Run& m_run;
    const Waiting& m_waiting;
    const std::stop_token& m_stop;
    Generators m_generators;
    Scenario m_base;
    std::string m_key;
    /// Generators that hold the window back whatever the others do.
    Choice m_needed;
    /// The rest, with the likeliest help first.
    Choice m_optional;
    /// One generator for each reader that holds it back with none of its own in m_needed.
    Choice m_guess;
    Millis m_highest = kMinWatermark;
    std::size_t m_trialsLeft = 0;
};

std::optional<SourceHistory> ReleaseSearch::play(const Release& events) const {
    const Scenario scenario = withRelease(m_base, events);
    try {
        return Simulator().sources(scenario, m_stop);
    } catch (const RunError&) {
        // A script that fails on these events does not fire the window with them.
        return std::nullopt;
    }
}

bool ReleaseSearch::fires(const Release& events) const {
    throwIfStopped(m_stop);
    const TimeWindow bounds = m_waiting.bounds;
    const Stage& op = m_run.stage();
    const auto growsSession = [&](const ReleaseEvent& event) {
        return mergesWindows(op) && event.key == m_key && event.ts <= bounds.end;
    };
    if (std::ranges::any_of(events, growsSession))
        return false;
    const std::optional<SourceHistory> history = play(events);
    return history && !history->steps.empty() && history->steps.back().watermark >= m_waiting.needs;
}

/// Returns false if a reader that no event can reach holds the window back.
bool ReleaseSearch::sortGenerators(const SourceHistory& ticked) {
    const auto lags = [&](const Lane& input) {
        const SourceStep state = stateAt(stepsOf(ticked, input), kMaxWatermark);
        return !state.idle && state.watermark < m_waiting.needs;
    };
    std::vector<bool> needed(m_generators.size());
    std::set<Lane> readers;
    std::set<Lane> served;
    for (const Holder& holder : holdersAt(m_run, m_waiting.at, m_waiting.needs)) {
        const Lane reader{holder.input.stream, holder.input.reader};
        if (!lags(reader))
            continue;
        if (isUnusedReader(m_run.settings(), reader))
            return false;
        readers.insert(reader);
        const std::size_t index = m_generators.indexOf(reader.stream, partitionFeeding(holder.input));
        if (m_generators[index] == holder.input && lags(holder.input)) {
            needed[index] = true;
            served.insert(reader);
        }
    }
    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t index = 0; index < m_generators.size(); ++index) {
        const Lane& input = m_generators[index];
        const Millis watermark = stateAt(stepsOf(ticked, input), kMaxWatermark).watermark;
        m_highest = std::max(m_highest, watermark);
        if (needed[index])
            m_needed.push_back(index);
        else
            ranked.emplace_back(lags(input) ? 0 : watermark < m_waiting.needs ? 1 : 2, index);
    }
    std::ranges::sort(ranked);
    for (const auto& [rank, index] : ranked) {
        m_optional.push_back(index);
        const Lane reader{m_generators[index].stream, m_generators[index].reader};
        if (readers.contains(reader) && served.insert(reader).second)
            m_guess.push_back(index);
    }
    return true;
}

ReleaseEvent ReleaseSearch::eventOn(std::size_t generator, Millis timestamp) const {
    const Strategy& strategy = strategyOf(generator);
    if (m_run.settings().time == TimeCharacteristic::Ingestion)
        timestamp = m_waiting.at;
    std::string key = m_key;
    if (strategy.isPunctuated() && strategy.key)
        key = *strategy.key;
    else if (mergesWindows(m_run.stage()) && timestamp <= m_waiting.bounds.end)
        key = m_key == "other" ? "another" : "other";
    return {m_generators[generator].stream, partitionFeeding(m_generators[generator]), key,
            std::clamp(timestamp, -limits::kTime, limits::kTime)};
}

/// The timestamp from which the generator makes the watermark that the window needs.
Millis ReleaseSearch::plainTimestamp(std::size_t generator) const {
    const Strategy& strategy = strategyOf(generator);
    const Millis timestamp = std::min(m_waiting.needs, limits::kTime + 1) + strategy.distance();
    const bool growsSession = mergesWindows(m_run.stage()) && strategy.isPunctuated() && strategy.key == m_key;
    return growsSession ? std::max(timestamp, m_waiting.bounds.end + 1) : timestamp;
}

/// Where the right timestamp is not known, one that is surely high enough. lower() finds the right one afterwards.
Release ReleaseSearch::eventsFor(const Choice& extra) const {
    Release events;
    const auto add = [&](std::size_t generator, bool known) {
        Millis timestamp = plainTimestamp(generator);
        if (strategyOf(generator).kind == StrategyKind::Script)
            timestamp += std::max(366 * kDay, strategyOf(generator).delay);
        else if (!known)
            timestamp = std::max(timestamp, std::min(m_highest, limits::kTime) + 1 + strategyOf(generator).distance());
        events.push_back(eventOn(generator, timestamp));
    };
    for (const std::size_t generator : m_needed)
        add(generator, true);
    for (const std::size_t generator : extra)
        add(generator, false);
    return events;
}

bool ReleaseSearch::tryChoices(Choice& choice, std::size_t from, std::size_t size) {
    if (choice.size() == size) {
        --m_trialsLeft;
        return fires(eventsFor(choice));
    }
    for (std::size_t index = from; index + size - choice.size() <= m_optional.size() && m_trialsLeft > 0; ++index) {
        choice.push_back(m_optional[index]);
        if (tryChoices(choice, index + 1, size))
            return true;
        choice.pop_back();
    }
    return false;
}

/// Idle inputs can make any set the right one, so past the guess the sets are tried in turn, smallest first.
std::optional<ReleaseSearch::Choice> ReleaseSearch::chooseExtra() {
    if (fires(eventsFor(m_guess)))
        return m_guess;
    constexpr std::size_t kRecordsToReplay = 3'000'000;
    m_trialsLeft = std::max<std::size_t>(4, kRecordsToReplay / (m_base.input.size() + 20 * m_generators.size() + 500));
    for (std::size_t size = std::max<std::size_t>(m_guess.size(), 1); size <= m_optional.size(); ++size) {
        if (Choice choice; tryChoices(choice, 0, size))
            return choice;
    }
    if (m_trialsLeft > 0 || !fires(eventsFor(m_optional)))
        return std::nullopt;
    // Too many sets to try: start from all, and leave out ever smaller groups.
    Choice choice = m_optional;
    for (std::size_t group = (choice.size() + 1) / 2; group > 0; group /= 2) {
        for (std::size_t end = choice.size(); end > 0; end -= std::min(end, group)) {
            Choice fewer = choice;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, group)),
                        fewer.begin() + static_cast<std::ptrdiff_t>(end));
            if (fires(eventsFor(fewer)))
                choice = fewer;
        }
    }
    return choice;
}

/// Lowers `count` events of one stream together as far as they still fire the window.
void ReleaseSearch::lower(Release& events, std::size_t first, std::size_t count) const {
    const auto generatorOf = [&](std::size_t index) {
        return m_generators.indexOf(events[index].stream, events[index].partition);
    };
    const auto firesAt = [&](Millis timestamp) {
        for (std::size_t index = first; index < first + count; ++index)
            events[index] = eventOn(generatorOf(index), timestamp);
        return fires(events);
    };
    const Millis high = events[first].ts;
    const Millis plain = std::min(high, plainTimestamp(generatorOf(first)));
    Millis lowest = plain;
    bool any = false;
    if (!firesAt(plain)) {
        lowest = bisect(plain, high, firesAt);
    } else if (plain > -limits::kTime && firesAt(plain - 1)) {
        any = firesAt(-limits::kTime);
        lowest = any ? plain : bisect(-limits::kTime, plain - 1, firesAt);
    }
    for (std::size_t index = first; index < first + count; ++index) {
        events[index] = eventOn(generatorOf(index), lowest);
        events[index].anyTimestamp = any;
    }
}

std::optional<Release> ReleaseSearch::find() {
    const std::optional<SourceHistory> ticked = play({});
    if (ticked && !ticked->steps.empty() && ticked->steps.back().watermark >= m_waiting.needs)
        return Release{};
    if (!ticked || !sortGenerators(*ticked))
        return std::nullopt;
    const std::optional<Choice> extra = chooseExtra();
    if (!extra)
        return std::nullopt;
    Release events = eventsFor(*extra);
    if (m_run.settings().time == TimeCharacteristic::Ingestion)
        return events;
    for (std::size_t first = 0, last = 0; first < m_needed.size(); first = last) {
        while (last < m_needed.size() && events[last].stream == events[first].stream)
            ++last;
        if (strategyOf(m_needed[first]).kind == StrategyKind::Script)
            lower(events, first, last - first);
    }
    for (std::size_t index = m_needed.size(); index < events.size(); ++index)
        lower(events, index, 1);
    return events;
}

QString whyNoEventCould(const Run& run, const Waiting& waiting) {
    const Settings& settings = run.settings();
    for (const Holder& holder : waiting.heldBy) {
        const Strategy& strategy = settings.streams[holder.input.stream].strategy;
        const QString name = inputText(run.scenario(), holder.input);
        if (isUnusedReader(settings, holder.input))
            return Tr::tr("No event could fire it, because %1 has no partition to read.").arg(name);
        if (strategy.kind == StrategyKind::None)
            return Tr::tr("No event could fire it, because %1 has no watermark strategy.").arg(name);
        if (strategy.isPeriodic() && settings.interval == 0)
            return Tr::tr("No event could fire it, because an interval of 0 turns the ticks off.");
        if (strategy.kind == StrategyKind::Script)
            return Tr::tr("One more event on each input does not make the script send that watermark.");
    }
    if (settings.time == TimeCharacteristic::Ingestion)
        return Tr::tr("No event could fire it yet, because under ingestion time its timestamp is the clock.");
    return Tr::tr("No event could fire it by the next tick.");
}

} // namespace

std::optional<Release> findRelease(const Run& run, const Waiting& waiting, const std::stop_token& stop) {
    // Nothing rises above MAX, so a timer set after it never runs.
    if (run.watermarkAt(waiting.at) == kMaxWatermark)
        return std::nullopt;
    return ReleaseSearch(run, waiting, stop).find();
}

QString releaseText(const Run& run, const Waiting& waiting, const std::optional<Release>& release) {
    if (!release)
        return whyNoEventCould(run, waiting);
    const TimeText text(run.scenario());
    const Settings& settings = run.settings();
    if (release->empty()) {
        const Millis since = floorMod(
            floorMod(waiting.at, settings.interval) - floorMod(settings.start, settings.interval), settings.interval);
        return Tr::tr("The next tick, in %1, will fire it.").arg(durationText(settings.interval - since));
    }
    const auto what = [&](const ReleaseEvent& event) {
        if (event.anyTimestamp || settings.time == TimeCharacteristic::Ingestion)
            return Tr::tr("any event");
        return Tr::tr("an event at %1 or later").arg(text.time(event.ts));
    };
    QStringList parts;
    for (auto first = release->begin(), last = first; first != release->end(); first = last) {
        std::vector<Lane> inputs;
        for (; last != release->end() && last->ts == first->ts && last->anyTimestamp == first->anyTimestamp; ++last)
            inputs.push_back({last->stream, 0, last->partition});
        parts << (inputs.size() == 1 ? Tr::tr("%1 on %2") : Tr::tr("%1 on each of %2"))
                     .arg(what(*first), inputsText(run.scenario(), inputs));
    }
    if (settings.streams.size() == 1 && settings.streams.front().partitions == 1)
        parts = QStringList{what(release->front())};
    QStringList sentences{
        capitalized(Tr::tr("%1 would fire it.").arg(parts.join(Tr::tr(", with ", "between events to send together"))))};
    const std::string& ownKey = run.keys().name(run.history().windows[waiting.window].key);
    for (const ReleaseEvent& event : *release) {
        const Strategy& strategy = settings.streams[event.stream].strategy;
        if (strategy.isPunctuated() && strategy.key)
            sentences << Tr::tr("Only key %1 sends a watermark.").arg(keyText(event.key));
        else if (event.key != ownKey)
            sentences << Tr::tr("It takes another key, or it would extend this session.");
    }
    sentences.removeDuplicates();
    return paragraph(sentences);
}

Scenario withRelease(Scenario scenario, const Release& release) {
    const Millis at = scenario.until();
    for (const ReleaseEvent& event : release) {
        const Route route{static_cast<std::uint16_t>(event.partition), static_cast<std::uint8_t>(event.stream),
                          RecordKind::Event};
        scenario.input.append({at, event.ts, 0, scenario.input.intern(event.key), route});
    }
    scenario.settings.until = at + scenario.settings.interval;
    return scenario;
}

} // namespace wmlab
