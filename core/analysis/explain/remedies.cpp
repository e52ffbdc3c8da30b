#include "core/analysis/explain/remedies.h"

#include "core/analysis/advice/advice.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/explain/explanations.h"
#include "core/analysis/explain/waiting.h"
#include "core/analysis/search.h"
#include "core/base/limits.h"
#include "core/engine/simulator.h"
#include "core/formats/api_rules.h"
#include "core/query/attempts.h"
#include "core/query/joins.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

/// The least value in (fails, most] that `keeps` the event. The guess is usually right, and then two runs prove it.
template <typename Keeps>
std::optional<Millis> least(Millis fails, Millis guess, Millis most, Keeps keeps) {
    if (most <= fails)
        return std::nullopt;
    guess = std::clamp(guess, fails + 1, most);
    if (keeps(guess))
        return bisectFromGuess(fails, guess, keeps);
    return guess < most && keeps(most) ? std::optional(bisect(guess, most, keeps)) : std::nullopt;
}

Settings withIdleness(Settings settings, Millis timeout) {
    for (Stream& stream : settings.streams) {
        if (stream.strategy.idleness)
            stream.strategy.idleness = std::max(*stream.strategy.idleness, timeout);
    }
    return settings;
}

using Goal = std::function<bool(const Run&)>;

bool reaches(const Run& run, const Settings& changed, const Goal& goal, const std::stop_token& stop) {
    const std::optional<Run> other = tryRerun(run, changed, stop);
    return other && goal(*other);
}

/// How much lower the watermark would have had to be for the row to be on time.
Millis overshootOf(const Run& run, std::size_t row) {
    return std::clamp<Millis>(
        saturatedDifference(run.watermarkSeenBy(row), droppingWatermark(run.stage(), run.timestampOf(row)) - 1), 0,
        limits::kDuration);
}

/// The least idleness and the least delay that slow the watermark enough for a row that came late.
std::vector<Remedy> slowerWatermarks(const Run& run, std::size_t row, const Goal& goal, const std::stop_token& stop) {
    const Settings& settings = run.settings();
    std::vector<Remedy> remedies;
    // Silence is measured in whole ticks, so only multiples of the interval differ.
    if (const Millis interval = settings.interval; interval > 0 && withIdleness(settings, kMaxWatermark) != settings) {
        const Millis elapsed = saturatedDifference(run.input().at()[row], settings.start);
        const Millis most = std::min(elapsed, limits::kDuration) / interval;
        const auto keepsAt = [&](Millis ticks) {
            return reaches(run, withIdleness(settings, ticks * interval), goal, stop);
        };
        if (const std::optional<Millis> ticks = least(0, most, most, keepsAt)) {
            remedies.push_back({Tr::tr("Idleness %1").arg(durationText(*ticks * interval)),
                                withIdleness(settings, *ticks * interval)});
        }
    }
    const Settings bounded = withBoundedStrategies(settings);
    if (const std::optional<Millis> current = currentDelay(bounded)) {
        const Millis guess = std::min(*current + overshootOf(run, row), limits::kDuration);
        const auto keepsAt = [&](Millis delay) { return reaches(run, withDelay(bounded, delay), goal, stop); };
        if (const std::optional<Millis> delay = least(-1, guess, std::max(guess, ampleDelay(run)), keepsAt)) {
            const QString label = bounded == settings ? Tr::tr("Delay %1") : Tr::tr("Bounded, delay %1");
            remedies.push_back({label.arg(durationText(*delay)), withDelay(bounded, *delay)});
        }
    }
    return remedies;
}

/// The join with a range that takes both times, if there is one.
std::optional<Remedy> widerJoin(Settings settings, Millis left, Millis right) {
    Stage& join = settings.stages.front();
    const Millis apart = saturatedDifference(right, left);
    if (join.kind == StageKind::IntervalJoin) {
        const bool isAbove = apart > join.upper;
        (isAbove ? join.upper : join.lower) = apart;
        return Remedy{(isAbove ? Tr::tr("Upper bound %1") : Tr::tr("Lower bound %1")).arg(durationText(apart)),
                      settings};
    }
    while (join.kind == StageKind::WindowJoin && join.size < 7 * kDay) {
        join.size = roundedUp(join.size + 1);
        if (windowFor(join, left) == windowFor(join, right))
            return Remedy{Tr::tr("Window size %1").arg(durationText(join.size)), settings};
    }
    return std::nullopt;
}

} // namespace

std::vector<Remedy> remediesFor(const Run& run, std::size_t row, const std::stop_token& stop) {
    if (run.fateOf(row) != Fate::Dropped)
        return {};
    const Goal isKept = [&run, row](const Run& other) {
        const std::optional<std::size_t> same = sameRowIn(other, run, row);
        return same && other.fateOf(*same) != Fate::Dropped;
    };
    // Another watermark would give a later stage other records, so only its lateness can keep this one.
    std::vector<Remedy> remedies =
        run.stageIndex() == 0 ? slowerWatermarks(run, row, isKept, stop) : std::vector<Remedy>();
    if (!hasField(run.stage().kind, &Stage::lateness))
        return remedies;
    Settings lenient = run.settings();
    const auto keepsAt = [&](Millis lateness) {
        lenient.stages[run.stageIndex()].lateness = lateness;
        return reaches(run, lenient, isKept, stop);
    };
    const Millis enough = std::min(run.stage().lateness + overshootOf(run, row), limits::kDuration);
    if (const std::optional<Millis> lateness = least(run.stage().lateness, enough, enough, keepsAt)) {
        lenient.stages[run.stageIndex()].lateness = *lateness;
        remedies.push_back({Tr::tr("Lateness %1").arg(durationText(*lateness)), lenient});
    }
    return remedies;
}

std::vector<Remedy> remediesForPair(const Run& run, std::size_t left, std::size_t right, const std::stop_token& stop) {
    if (run.keyOf(left) != run.keyOf(right) || findMatch(run, left, right))
        return {};
    // The end of the input brings out a pair that is only waiting.
    Settings ending = run.settings();
    ending.finish = true;
    ending.stages.resize(1);
    const std::optional<Run> ended = tryRerun(run, ending, stop);
    if (!ended)
        return {};
    const Run& whole = *ended;
    if (findMatch(whole, left, right))
        return remediesForHeldRow(run, left, stop);
    const Goal arePaired = [&run, left, right](const Run& other) {
        const std::optional<std::size_t> one = sameRowIn(other, run, left);
        const std::optional<std::size_t> two = sameRowIn(other, run, right);
        return one && two && findMatch(other, *one, *two);
    };
    const TimeWindow reach = joinIntervalOf(run, left);
    std::vector<Remedy> remedies;
    if (run.timestampOf(right) >= reach.start && run.timestampOf(right) < reach.end)
        remedies = slowerWatermarks(whole, std::max(left, right), arePaired, stop);
    else if (const auto wider = widerJoin(ending, run.timestampOf(left), run.timestampOf(right));
             wider && reaches(whole, wider->settings, arePaired, stop))
        remedies = {*wider};
    for (Remedy& remedy : remedies) {
        const Stage join = remedy.settings.stages.front();
        remedy.settings.finish = run.settings().finish;
        remedy.settings.stages = run.settings().stages;
        remedy.settings.stages.front() = join;
    }
    return remedies;
}

std::vector<Remedy> remediesForHeldRow(const Run& run, std::size_t row, const std::stop_token& stop) {
    const Settings& settings = run.settings();
    const std::optional<Waiting> waiting = waitingOf(run, {Item::Kind::Record, row}, run.scenario().until());
    if (!waiting || waiting->heldBy.empty())
        return {};
    const Goal isOut = [&run, row](const Run& other) {
        const std::optional<std::size_t> same = sameRowIn(other, run, row);
        return same && other.rowGoneAt(*same) != kMaxWatermark && other.fateOf(*same) != Fate::Dropped;
    };
    std::vector<Remedy> remedies;
    const auto stream = static_cast<std::size_t>(waiting->heldBy.front().input.stream);
    const Millis shortest = std::max(settings.interval, kSecond);
    const auto idleAfter = [&](Millis timeout) {
        Settings idle = settings;
        idle.streams[stream].strategy.idleness = roundedDown(timeout);
        return withIdlenessShared(idle, stream);
    };
    const auto staysAt = [&](Millis timeout) { return !reaches(run, idleAfter(timeout), isOut, stop); };
    if (!staysAt(shortest)) {
        Millis timeout = roundedDown(saturatedDifference(waiting->at, settings.start));
        while (timeout > shortest && staysAt(timeout))
            timeout = roundedDown(std::min(timeout - 1, timeout * 3 / 4));
        timeout = roundedDown(std::max(timeout, shortest));
        remedies.push_back({Tr::tr("Idleness %1").arg(durationText(timeout)), idleAfter(timeout)});
    }
    const Millis lacks = saturatedDifference(waiting->needs, waiting->heldBy.front().watermark);
    if (const Millis delay = currentDelay(settings).value_or(0) - lacks;
        delay >= 0 && reaches(run, withDelay(settings, delay), isOut, stop))
        remedies.push_back({Tr::tr("Delay %1").arg(durationText(delay)), withDelay(settings, delay)});
    return remedies;
}

} // namespace wmlab
