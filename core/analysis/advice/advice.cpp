#include "core/analysis/advice/advice.h"

#include "core/analysis/advice/delay_model.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/diagnosis/finding_text.h"
#include "core/analysis/explain/explanations.h"
#include "core/analysis/problems/stall.h"
#include "core/base/limits.h"
#include "core/engine/simulator.h"
#include "core/engine/summary.h"
#include "core/sql/left_out.h"
#include "core/text/input_error.h"
#include "core/text/run_text.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QRegularExpression>

#include <cmath>
#include <ranges>
#include <set>

namespace wmlab {
namespace {

constexpr std::uint64_t kWhole = 1'000'000'000;

QString reasonWithoutDelay(const Run& run, std::size_t allowed, const std::stop_token& stop) {
    const Settings bounded = withBoundedStrategies(run.settings());
    if (!currentDelay(bounded))
        return Tr::tr("The strategy sends no watermarks, so it has no delay. Choose the bounded strategy.");
    const Run same = rerun(run, bounded, stop);
    const std::optional<Millis> delay = DelayModel(same, stop).smallestFor(allowed);
    return delay ? Tr::tr("A monotonous strategy has no delay. The bounded strategy would meet the target with %1.")
                       .arg(durationText(*delay))
                 : Tr::tr("A monotonous strategy has no delay.");
}

QString reasonNoneIsEnough(const Run& run, std::size_t fewest) {
    const std::vector<Stream>& streams = run.settings().streams;
    const auto any = [&](auto test) {
        return std::ranges::any_of(streams, [&](const Stream& stream) { return test(stream.strategy); });
    };
    QStringList causes;
    if (any([](const Strategy& strategy) { return strategy.kind == StrategyKind::Script; }))
        causes << Tr::tr("The script sends watermarks that the delay does not hold back.");
    for (std::size_t row = 0; row < run.scenario().input.size(); ++row) {
        const Route route = run.scenario().input.route()[row];
        if (route.kind == RecordKind::Watermark && streams[route.stream].placement == Placement::Source) {
            causes << Tr::tr("The source sends watermarks of its own, which no delay holds back.");
            break;
        }
    }
    if (any([](const Strategy& strategy) { return strategy.isPeriodic() && !strategy.usesDelay(); }))
        causes << Tr::tr("A stream with a monotonous strategy sets the watermark alone while the others are idle.");
    if (causes.isEmpty())
        causes << Tr::tr("The timestamps lie further apart than the longest delay there is.");
    return paragraph(
        QStringList{Tr::tr("No delay is enough: the best of them still drops %1.").arg(countText(fewest))} + causes);
}

/// Gives the reason for a stall, and the idleness that ends it.
void adviseOnStall(Diagnosis& diagnosis, Advice& advice) {
    proveFixes(diagnosis);
    const Finding& worst = diagnosis.findings.front();
    const FindingText text = describe(diagnosis.run, worst);
    advice.stalled = true;
    advice.reason =
        paragraph({Tr::tr("The job has stalled, so no delay can be advised: what does not fire drops nothing."),
                   Tr::tr("%1.").arg(text.title), text.sentences.front()});
    for (const Choice& choice : worst.choices | std::views::reverse) {
        for (std::size_t index = 0; index < choice.settings.streams.size(); ++index) {
            if (const auto timeout = choice.settings.streams[index].strategy.idleness;
                timeout != diagnosis.settings.streams[index].strategy.idleness)
                advice.idleness = timeout;
        }
    }
}

/// An idleness timeout that would keep a silent input from stalling the job, and drops no more of this input.
std::optional<Millis> harmlessIdleness(Diagnosis& diagnosis) {
    if (diagnosis.survey.generators.size() < 2 || diagnosis.settings.interval == 0)
        return std::nullopt;
    Millis timeout = 0;
    for (int stream = 0; stream < std::ssize(diagnosis.settings.streams); ++stream)
        timeout = std::max(timeout, usualTimeout(diagnosis.survey, stream, diagnosis.maxWait));
    Millis longest = timeout;
    for (const Traffic& traffic : diagnosis.survey.byGenerator)
        longest = std::max({longest, traffic.longest.length(), traffic.tail.length()});
    for (const Millis each : {timeout, roundedUp(longest)}) {
        Settings settings = diagnosis.settings;
        for (Stream& stream : settings.streams)
            stream.strategy.idleness = each;
        if (const std::optional<Summary> after = diagnosis.tryFigures(settings);
            after && after->late <= diagnosis.before.late)
            return each;
    }
    return std::nullopt;
}

/// The allowed lateness that drops at most `allowed` events. It keeps a window open just as delay does.
std::optional<Millis> latenessFor(Diagnosis& diagnosis, std::size_t allowed) {
    const Run& run = diagnosis.run;
    std::vector<Millis> needs;
    for (const Drop& drop : dropsOf(run))
        needs.push_back(drop.need);
    if (needs.size() <= allowed || !hasField(run.stage().kind, &Stage::lateness))
        return std::nullopt;
    std::ranges::nth_element(needs, needs.begin() + static_cast<std::ptrdiff_t>(allowed), std::greater());
    Settings lenient = diagnosis.settings;
    lenient.stages.front().lateness += needs[allowed];
    const std::optional<Summary> after = diagnosis.tryFigures(lenient);
    return after && after->late <= allowed ? std::optional(lenient.stages.front().lateness) : std::nullopt;
}

/// The delays at which to sample the curve. Half are evenly spread, and half crowd towards 0, where it is steep.
std::set<Millis> curveDelays(Millis reach, int count) {
    std::set<Millis> delays{0, reach};
    for (int index = 1; index < count / 2; ++index) {
        const double share = 2.0 * index / count;
        delays.insert(static_cast<Millis>(static_cast<double>(reach) * share));
        delays.insert(static_cast<Millis>(static_cast<double>(reach) * std::pow(1000.0, share - 1)));
    }
    return delays;
}

} // namespace

LateTarget LateTarget::parse(const QString& text) {
    static const QRegularExpression form(R"(^(?:(\d{1,18})|(?=\.?\d)(\d{0,3})(?:\.(\d{0,7}))?\s*%)$)");
    const QRegularExpressionMatch match = form.match(text.normalized(QString::NormalizationForm_KC).trimmed());
    if (match.hasMatch() && !match.captured(1).isEmpty())
        return {match.captured(1).toULongLong(), false};
    const std::uint64_t share = (match.captured(2) + match.captured(3).leftJustified(7, u'0')).toULongLong();
    if (!match.hasMatch() || share > kWhole)
        throw InputError(
            {}, Tr::tr("“%1” is not a target. Give a share up to 100%, such as 1%, or a count, such as 0.").arg(text));
    return {share, true};
}

std::size_t LateTarget::allowedAmong(std::size_t events) const {
    return isShare ? events * amount / kWhole : amount;
}

Advice advise(const Run& run, LateTarget target, const std::stop_token& stop) {
    const std::size_t events = run.scenario().input.eventCount();
    Diagnosis diagnosis(run, stop);
    Advice advice{.late = diagnosis.before.late, .allowed = target.allowedAmong(events), .events = events};
    const std::optional<Millis> current = currentDelay(run.settings());
    diagnosis.findings = findStalls(diagnosis.run, diagnosis.survey, stop);
    if (!diagnosis.findings.empty()) {
        adviseOnStall(diagnosis, advice);
        return advice;
    }
    if (!isComplete(run.scenario())) {
        advice.reason =
            Tr::tr("The best delay depends on the parts of the job that were not run, so the lab advises none.");
        return advice;
    }
    advice.idleness = harmlessIdleness(diagnosis);
    advice.lateness = latenessFor(diagnosis, advice.allowed);
    if (!current) {
        advice.reason = reasonWithoutDelay(run, advice.allowed, stop);
        return advice;
    }
    DelayModel model(run, stop);
    advice.delay = model.smallestFor(advice.allowed);
    advice.late = advice.delay ? model.lateAt(*advice.delay) : model.fewestLate();
    if (!advice.delay)
        advice.reason = reasonNoneIsEnough(run, advice.late);

    // One straggler must not squeeze the part of the curve that matters into a corner.
    const Millis marked = std::max({*current, advice.delay.value_or(0), kSecond});
    const Millis reach = std::clamp(model.reach(), marked, 4 * marked);
    std::set<Millis> delays = curveDelays(std::min(reach + reach / 8, limits::kDuration), model.affordablePoints());
    delays.insert({*current, advice.delay.value_or(0)});
    for (const Millis delay : delays)
        advice.curve.push_back(model.pointAt(delay));
    advice.waitsEstimated = model.estimatesWaits();
    return advice;
}

QString adviceText(const Advice& advice) {
    QStringList others;
    if (advice.lateness)
        others << Tr::tr("At the present delay, an allowed lateness of %1 would meet it too.")
                      .arg(durationText(*advice.lateness));
    if (advice.idleness) {
        others << (advice.stalled ? Tr::tr("An idleness of %1 ends the stall. Set it, and ask again.")
                                  : Tr::tr("An idleness of %1 would guard against a silent input, and drop no more."))
                      .arg(durationText(*advice.idleness));
    }
    if (!advice.delay)
        return paragraph(QStringList{advice.reason} + others);
    const QString delay = durationText(*advice.delay);
    QStringList sentences{advice.late == 0 ? Tr::tr("A delay of %1 drops no event.").arg(delay)
                                           : Tr::tr("A delay of %1 drops %2 of %3 events (%4).")
                                                 .arg(delay, countText(advice.late), countText(advice.events),
                                                      shareText(advice.late, advice.events))};
    if (*advice.delay > 0)
        sentences << Tr::tr("One millisecond less misses the target.");
    const auto point = std::ranges::find(advice.curve, *advice.delay, &DelayPoint::delay);
    if (point != advice.curve.end() && point->robustWait) {
        sentences << (advice.waitsEstimated ? Tr::tr("A result then waits about %1 on average.")
                                            : Tr::tr("A result then waits %1 on average."))
                         .arg(waitText(point->robustWait));
    }
    return paragraph(sentences + others);
}

QString shareText(std::size_t part, std::size_t whole) {
    const double percent = whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
    return QString::number(QString::number(percent, 'g', 3).toDouble(), 'f', QLocale::FloatingPointShortest) + u'%';
}

std::optional<Millis> currentDelay(const Settings& settings) {
    std::optional<Millis> delay;
    for (const Stream& stream : settings.streams) {
        if (stream.strategy.usesDelay())
            delay = std::max(delay.value_or(0), stream.strategy.delay);
    }
    return delay;
}

Settings withDelay(Settings settings, Millis delay) {
    for (Stream& stream : settings.streams) {
        if (stream.strategy.usesDelay())
            stream.strategy.delay = delay;
    }
    return settings;
}

Settings withBoundedStrategies(Settings settings) {
    for (Stream& stream : settings.streams) {
        if (stream.strategy.isPeriodic() && !stream.strategy.usesDelay()) {
            stream.strategy.kind = StrategyKind::Bounded;
            stream.strategy.delay = 0;
        }
    }
    return settings;
}

Millis ampleDelay(const Run& run) {
    Millis lowest = kMaxWatermark;
    Millis highest = kMinWatermark;
    for (std::size_t index = 0; index < run.scenario().input.blocks().size(); ++index) {
        lowest = std::min(lowest, run.scenario().input.blocks()[index].minTs);
        highest = std::max(highest, run.scenario().input.blocks()[index].maxTs);
    }
    if (run.settings().time == TimeCharacteristic::Ingestion) {
        lowest = run.settings().start;
        highest = run.scenario().until();
    }
    return std::clamp<Millis>(saturatedDifference(highest, lowest), 0, limits::kDuration - 1) + 1;
}

} // namespace wmlab
