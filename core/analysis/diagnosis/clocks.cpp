#include "core/analysis/diagnosis/clocks.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/text/time_text.h"

namespace wmlab {
namespace {

constexpr std::size_t kClockSample = 4001;

/// Whether arrivals are times of day, which a timestamp can be held against.
bool arrivalsAreDates(const Run& run) {
    return run.scenario().origin.arrivals != Arrivals::Paced && TimeText::isDate(run.arrivals().log().at()[0]);
}

Millis distanceBetween(Millis one, Millis other) {
    return saturatedDifference(std::max(one, other), std::min(one, other));
}

/// A stream is shifted if nearly all of it is a zone's offset from its arrivals or, where those may be assumed, if both
/// its ends are that far from the busiest stream's.
std::vector<Millis> findShifts(const Run& run) {
    constexpr std::size_t kEnd = 5;
    struct Sample {
        std::size_t events = 0;
        std::vector<Millis> leads;
        std::vector<Millis> first;
        std::vector<Millis> last = std::vector<Millis>(kEnd);
    };
    const EventLog& log = run.arrivals().log();
    std::vector<Sample> samples(run.settings().streams.size());
    for (std::size_t row = 0, stride = log.size() / kClockSample + 1; row < log.size(); ++row) {
        if (log.route()[row].kind != RecordKind::Event)
            continue;
        Sample& sample = samples[log.route()[row].stream];
        if (sample.events < kEnd)
            sample.first.push_back(log.ts()[row]);
        if (sample.events < kEnd || sample.events == sample.leads.size() * stride)
            sample.leads.push_back(saturatedDifference(log.ts()[row], log.at()[row]));
        sample.last[sample.events++ % kEnd] = log.ts()[row];
    }
    const Sample& busiest = *std::ranges::max_element(samples, {}, &Sample::events);
    const bool dated = arrivalsAreDates(run);
    std::vector<Millis> shifts;
    for (const Sample& sample : samples) {
        Millis shift = sample.events > 0 && dated ? zoneOffsetNear(quantile(sample.leads, 0.5)) : 0;
        const auto agrees = [&](Millis lead) { return distanceBetween(lead, shift) < kHour / 2; };
        if (std::ranges::count_if(sample.leads, agrees) * 10 < std::ssize(sample.leads) * 9)
            shift = 0;
        shifts.push_back(shift);
    }
    if ((dated && run.scenario().origin.arrivals == Arrivals::Given) ||
        std::ranges::any_of(shifts, [](Millis shift) { return shift != 0; }))
        return shifts;
    for (std::size_t stream = 0; stream < samples.size(); ++stream) {
        const auto offsetOf = [&](std::vector<Millis> Sample::*end) {
            return zoneOffsetNear(
                saturatedDifference(quantile(samples[stream].*end, 0.5), quantile(busiest.*end, 0.5)));
        };
        if (samples[stream].events >= kEnd && offsetOf(&Sample::first) == offsetOf(&Sample::last))
            shifts[stream] = offsetOf(&Sample::first);
    }
    return shifts;
}

/// A typical distance between the timestamps of two events in a row. It takes the lower quartile, since wrong clocks
/// cause most of the large ones.
Millis smallJump(const EventLog& log) {
    std::vector<Millis> jumps;
    for (std::size_t row = 1; row < log.size(); row += log.size() / kClockSample + 1) {
        if (log[row].isEvent() && log[row - 1].isEvent())
            jumps.push_back(distanceBetween(log.ts()[row], log.ts()[row - 1]));
    }
    return jumps.empty() ? 0 : std::min(quantile(std::move(jumps), 0.25), limits::kDuration / 16);
}

/// The event time at which the stream goes on after the row. It is the lowest of three medians, near and further on, so
/// that a burst of wrong timestamps does not mislead it. Events of the row's own partition are preferred.
std::optional<Millis> timeAfter(const EventLog& log, std::size_t row) {
    constexpr std::size_t kEvents = 11;
    constexpr std::size_t kRows = 2000;
    const Route own = log.route()[row];
    std::optional<Millis> lowest;
    for (const std::size_t skip : {0, 100, 1000}) {
        std::vector<Millis> ofPartition;
        std::vector<Millis> ofStream;
        const std::size_t from = row + 1 + skip;
        for (std::size_t next = from; next < std::min(log.size(), from + kRows) && ofPartition.size() < kEvents;
             ++next) {
            const Route route = log.route()[next];
            if (route == own)
                ofPartition.push_back(log.ts()[next]);
            if (route.kind == own.kind && route.stream == own.stream && ofStream.size() < kEvents)
                ofStream.push_back(log.ts()[next]);
        }
        // A few could all be stragglers, so further on they do not count.
        const std::vector<Millis>& next = ofPartition.size() >= 3 || skip > 0 ? ofPartition : ofStream;
        if (skip == 0 ? !next.empty() : next.size() == kEvents)
            lowest = std::min(lowest.value_or(kMaxWatermark), quantile(next, 0.5));
    }
    return lowest;
}

/// Timestamps that rise in order, and much faster than their arrivals, were made up or replayed. They keep another
/// clock.
bool outrunsArrivals(const EventLog& log, Millis maxWait) {
    std::vector<Millis> gains;
    for (std::size_t row = 1; row < log.size(); row += log.size() / kClockSample + 1) {
        if (log[row].isEvent() && log[row - 1].isEvent())
            gains.push_back(saturatedDifference(saturatedDifference(log.ts()[row], log.ts()[row - 1]) / 2,
                                                saturatedDifference(log.at()[row], log.at()[row - 1])));
    }
    return !gains.empty() && std::cmp_less_equal(log.maxDisorder(), maxWait) && quantile(std::move(gains), 0.25) > 0;
}

/// How far each stream's timestamps are from its arrivals, where a good part of them keep to that clock. A shift need
/// not show there, since assumed arrivals may be shifted too.
std::vector<std::optional<Millis>> clockOffsets(const Run& run, const std::vector<Millis>& shifts, Millis maxWait) {
    const EventLog& log = run.arrivals().log();
    std::vector<std::vector<Millis>> leads(shifts.size());
    for (std::size_t row = 0; row < log.size(); row += log.size() / kClockSample + 1) {
        if (log[row].isEvent())
            leads[log.route()[row].stream].push_back(saturatedDifference(log.ts()[row], log.at()[row]));
    }
    std::vector<std::optional<Millis>> offsets(shifts.size());
    for (std::size_t stream = 0; stream < shifts.size(); ++stream) {
        const Millis slack = run.settings().effectiveDelayOf(stream) + maxWait;
        for (const Millis offset : {Millis{0}, shifts[stream]}) {
            const auto isNear = [&](Millis lead) { return distanceBetween(lead, offset) <= slack; };
            if (4 * std::ranges::count_if(leads[stream], isNear) > std::ssize(leads[stream]))
                offsets[stream] = offset;
        }
    }
    return offsets;
}

/// An event is from the future if its watermark would close a window that its arrival has not reached. With no such
/// clock to go by, it is if it leaps far ahead of those before it, and time then falls back.
std::vector<Outlier> findOutliers(const Run& run, const Generators& generators, const std::vector<Millis>& shifts,
                                  const std::stop_token& stop) {
    const EventLog& log = run.arrivals().log();
    const Millis maxWait = std::max(maxWaitFor(run.stage()), 5 * kSecond);
    const bool dated = arrivalsAreDates(run) && !outrunsArrivals(log, maxWait);
    const std::vector<std::optional<Millis>> offsets = clockOffsets(run, shifts, maxWait);
    const Millis farLeap = std::max(10 * smallJump(log), 3 * maxWait);
    std::vector<Outlier> outliers;
    std::vector<Millis> leads(generators.size(), kMinWatermark);
    for (std::size_t row = 0; row < log.size(); ++row) {
        const Route route = log.route()[row];
        if (route.kind != RecordKind::Event)
            continue;
        const Millis ts = log.ts()[row];
        Millis& lead = leads[generators.indexOf(route.stream, run.arrivals().partitionOf(row))];
        if (ts <= lead)
            continue;
        const Millis delay = run.settings().effectiveDelayOf(route.stream);
        const Millis clock = log.at()[row] + offsets[route.stream].value_or(std::max<Millis>(shifts[route.stream], 0));
        const bool onTheClock = dated && (offsets[route.stream] || distanceBetween(ts, clock) <= delay + maxWait);
        std::optional<Millis> plausible;
        if (dated && saturatedDifference(ts, clock) > delay + maxWait) {
            plausible = clock;
        } else if (!onTheClock && saturatedDifference(ts, lead) > delay + farLeap) {
            throwIfStopped(stop);
            // Nothing follows the last event, but no stream of dates pauses for a month.
            const bool skipsAMonth =
                TimeText::isDate(lead) && saturatedDifference(ts, lead) > std::max(30 * kDay, 100 * farLeap);
            const Millis after = timeAfter(log, row).value_or(skipsAMonth ? lead : ts);
            if (saturatedDifference(ts, after) > delay + farLeap)
                plausible = lead == kMinWatermark ? after - farLeap / 3 : lead;
        }
        if (plausible)
            outliers.push_back({row, std::max(*plausible, -limits::kTime)});
        else
            lead = ts;
    }
    return outliers;
}

} // namespace

Clocks::Clocks(const Run& run, const Generators& generators, const std::stop_token& stop)
    : shifts(run.settings().streams.size()) {
    if (run.settings().time != TimeCharacteristic::Event || run.input().empty())
        return;
    shifts = findShifts(run);
    inputOutliers = findOutliers(run, generators, shifts, stop);
    if (!run.reading().isScheduled())
        outliers = inputOutliers;
    for (std::size_t row = 0; run.reading().isScheduled() && !inputOutliers.empty() && row < run.input().size();
         ++row) {
        const auto found = std::ranges::lower_bound(inputOutliers, run.inputRowOf(row), {}, &Outlier::row);
        if (found != inputOutliers.end() && found->row == run.inputRowOf(row))
            outliers.push_back({row, found->plausible});
    }
}

Millis zoneOffsetNear(Millis distance) {
    constexpr std::array kOddMinutes{210, 270, 330, 345, 390, 570, 630};
    for (Millis minutes = 60; minutes <= 14 * Millis{60}; minutes += 15) {
        const Millis offset = (distance < 0 ? -minutes : minutes) * kMinute;
        if (distanceBetween(distance, offset) <= kMinute &&
            (minutes % 60 == 0 || std::ranges::count(kOddMinutes, minutes) > 0))
            return offset;
    }
    return 0;
}

Millis maxWaitFor(const Stage& stage) {
    return std::clamp(setsTimers(stage) ? std::max(stage.after, 10 * kSecond) : lengthOf(stage), kSecond, kMinute);
}

Millis quantile(std::vector<Millis> values, double share) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

} // namespace wmlab
