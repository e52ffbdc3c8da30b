#include "core/analysis/remedies.h"

#include "core/analysis/advice.h"
#include "core/analysis/explanations.h"
#include "core/analysis/search.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/io/time_text.h"
#include "core/io/tr.h"
#include "core/model/limits.h"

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

} // namespace

std::vector<Remedy> remediesFor(const Run& run, std::size_t row, const std::stop_token& stop) {
    if (run.fateOf(row) != Fate::Dropped)
        return {};
    const Settings& settings = run.settings();
    const auto keeps = [&](const Settings& changed) {
        try {
            return rerun(run, changed, stop).fateOf(row) != Fate::Dropped;
        } catch (const RunError&) {
            return false;
        }
    };
    const Millis overshoot =
        std::min(limits::kDuration, saturatedDifference(run.watermarkMetBy(row),
                                                        droppingWatermark(run.stage(), run.timestampOf(row)) - 1));
    std::vector<Remedy> remedies;

    // Another watermark would give a later stage other records, so only its lateness can keep this one.
    const bool isFirstStage = run.stageIndex() == 0;
    // Silence is measured in whole ticks, so only multiples of the interval differ.
    if (const Millis interval = settings.interval;
        isFirstStage && interval > 0 && withIdleness(settings, kMaxWatermark) != settings) {
        const Millis elapsed = saturatedDifference(run.input().at()[row], settings.start);
        const Millis most = std::min(elapsed, limits::kDuration) / interval;
        const auto keepsAt = [&](Millis ticks) { return keeps(withIdleness(settings, ticks * interval)); };
        if (const std::optional<Millis> ticks = least(0, most, most, keepsAt)) {
            remedies.push_back({Tr::tr("Idleness %1").arg(durationText(*ticks * interval)),
                                withIdleness(settings, *ticks * interval)});
        }
    }

    const Settings bounded = withBoundedStrategies(settings);
    if (const std::optional<Millis> current = currentDelay(bounded); current && isFirstStage) {
        const Millis guess = std::min(*current + overshoot, limits::kDuration);
        const auto keepsAt = [&](Millis delay) { return keeps(withDelay(bounded, delay)); };
        if (const std::optional<Millis> delay = least(-1, guess, std::max(guess, ampleDelay(run)), keepsAt)) {
            const QString label = bounded == settings ? Tr::tr("Delay %1") : Tr::tr("Bounded, delay %1");
            remedies.push_back({label.arg(durationText(*delay)), withDelay(bounded, *delay)});
        }
    }

    Settings lenient = settings;
    const auto keepsAt = [&](Millis lateness) {
        lenient.stages[run.stageIndex()].lateness = lateness;
        return keeps(lenient);
    };
    const Millis enough = std::min(run.stage().lateness + overshoot, limits::kDuration);
    if (const std::optional<Millis> lateness = least(run.stage().lateness, enough, enough, keepsAt)) {
        lenient.stages[run.stageIndex()].lateness = *lateness;
        remedies.push_back({Tr::tr("Lateness %1").arg(durationText(*lateness)), lenient});
    }
    return remedies;
}

} // namespace wmlab
