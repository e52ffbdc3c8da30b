#include "core/analysis/survey.h"

#include "core/analysis/advice.h"
#include "core/io/time_text.h"
#include "core/model/limits.h"
#include "core/model/parallel.h"

namespace wmlab {
namespace {

Millis quantile(std::vector<Millis> values, double share) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

/// The usual distance between the timestamps of two events in a row.
Millis usualJump(const EventLog& log) {
    constexpr std::size_t kSample = 4001;
    std::vector<Millis> jumps{1};
    for (std::size_t row = 1; row < log.size(); row += log.size() / kSample + 1) {
        if (log[row].isEvent() && log[row - 1].isEvent())
            jumps.push_back(std::max(saturatedDifference(log.ts()[row], log.ts()[row - 1]),
                                     saturatedDifference(log.ts()[row - 1], log.ts()[row])));
    }
    const double share = jumps.size() < 20 ? 0.5 : 0.75;
    return std::clamp<Millis>(quantile(std::move(jumps), share), 1, limits::kDuration / 16);
}

/// The timestamps of the next few events, on any partition or on the record's own.
std::vector<Millis> following(const Run& run, std::size_t row, bool ownPartition) {
    constexpr std::size_t kEvents = 11;
    constexpr std::size_t kRows = 2000;
    const EventLog& log = run.input();
    std::vector<Millis> timestamps;
    for (std::size_t next = row + 1; next < std::min(log.size(), row + kRows) && timestamps.size() < kEvents; ++next) {
        if (ownPartition ? log.route()[next] == log.route()[row] : log.route()[next].kind == RecordKind::Event)
            timestamps.push_back(log.ts()[next]);
    }
    return timestamps;
}

/// An event is wild if it leaps ahead of the clock and of those before it, and its own partition then falls back.
std::vector<std::size_t> findWild(const Run& run, const std::stop_token& stop) {
    const EventLog& log = run.input();
    const Millis leap = 10 * usualJump(log);
    const Millis farLeap = std::max(leap, 3 * maxWaitFor(run.stage()) + currentDelay(run.settings()).value_or(0));
    if (run.settings().time != TimeCharacteristic::Event || log.maxDisorder() <= static_cast<std::uint64_t>(leap))
        return {};
    std::vector<std::size_t> wild;
    Millis leastLeap = kMaxWatermark;
    Millis lead = kMinWatermark;
    Millis leadAt = run.settings().start;
    for (std::size_t row = 0; row < log.size(); ++row) {
        const Millis ts = log.ts()[row];
        if (ts <= lead || log.route()[row].kind != RecordKind::Event)
            continue;
        const Millis at = log.at()[row];
        const Millis paused = lead == kMinWatermark ? 0 : saturatedDifference(at, leadAt);
        if (saturatedDifference(saturatedDifference(ts, lead), paused) > leap) {
            throwIfStopped(stop);
            std::vector<Millis> next = following(run, row, true);
            if (next.empty())
                next = following(run, row, false);
            const Millis usual = next.empty() ? ts : std::max(lead, quantile(next, 0.25));
            const Millis ahead = saturatedDifference(ts, usual);
            const bool afterItsArrival = TimeText::isDate(at) && saturatedDifference(ts, at) > leap;
            if (ahead > (afterItsArrival ? leap : farLeap)) {
                wild.push_back(row);
                leastLeap = std::min(leastLeap, ahead);
                continue;
            }
        }
        lead = ts;
        leadAt = at;
    }
    // Many modest leaps are this stream's ordinary disorder.
    if (wild.size() > 3 + log.size() / 50 && leastLeap < kHour)
        wild.clear();
    return wild;
}

/// Traffic as it is gathered.
struct Counter {
    Traffic traffic;
    Millis lastAt = 0;
    Millis leadThen = kMinWatermark;
    std::size_t eventsThen = 0;

    Silence silenceUntil(Millis at, const Traffic& all) const {
        const Millis since = leadThen == kMinWatermark ? all.minTs : leadThen;
        return {lastAt, at, all.events - eventsThen, all.maxTs,
                std::max<Millis>(0, saturatedDifference(all.maxTs, since))};
    }

    void count(std::size_t row, Millis at, Millis ts, bool trusted, const Traffic& all) {
        if (const Millis pause = saturatedDifference(at, lastAt); pause > traffic.secondLongest) [[unlikely]] {
            traffic.secondLongest = std::min(pause, traffic.longest.length());
            if (pause > traffic.longest.length())
                traffic.longest = silenceUntil(at, all);
        }
        lastAt = at;
        eventsThen = all.events + 1;
        if (trusted) {
            leadThen = std::max(all.maxTs, ts);
            traffic.minTs = std::min(traffic.minTs, ts);
            traffic.maxTs = std::max(traffic.maxTs, ts);
            traffic.disorder = std::max(traffic.disorder, saturatedDifference(traffic.maxTs, ts));
        }
        traffic.lastRow = row;
        ++traffic.events;
    }
};

} // namespace

TrafficSurvey::TrafficSurvey(const Run& run, const std::stop_token& stop)
    : generators(run.settings()), wild(findWild(run, stop)) {
    const EventLog& log = run.input();
    Counter whole{.lastAt = run.settings().start};
    std::vector<Counter> ofGenerator(generators.size(), whole);
    std::vector<Counter> ofStream(run.settings().streams.size(), whole);
    const bool oneStream = ofStream.size() == 1;
    auto nextWild = wild.begin();
    for (std::size_t first = 0; first < log.size(); first += kChunkRows) {
        throwIfStopped(stop);
        const auto arrivals = log.at().span(first, log.size());
        const auto timestamps = run.timestamps().span(first, log.size());
        const auto routes = log.route().span(first, log.size());
        for (std::size_t i = 0; i < routes.size(); ++i) {
            const Route route = routes[i];
            if (route.kind != RecordKind::Event)
                continue;
            const std::size_t row = first + i;
            const bool trusted = nextWild == wild.end() || *nextWild != row;
            nextWild += trusted ? 0 : 1;
            const int partition = run.partitionOf(row);
            ofGenerator[generators.indexOf(route.stream, partition)].count(row, arrivals[i], timestamps[i], trusted,
                                                                           whole.traffic);
            if (!oneStream)
                ofStream[route.stream].count(row, arrivals[i], timestamps[i], trusted, whole.traffic);
            whole.count(row, arrivals[i], timestamps[i], trusted, whole.traffic);
        }
    }
    const auto finish = [&](const Counter& counter) {
        Traffic traffic = counter.traffic;
        traffic.tail = counter.silenceUntil(whole.lastAt, whole.traffic);
        return traffic;
    };
    if (oneStream)
        ofStream = {whole};
    std::ranges::transform(ofGenerator, std::back_inserter(byGenerator), finish);
    std::ranges::transform(ofStream, std::back_inserter(byStream), finish);
    all = finish(whole);
}

Millis maxWaitFor(const Stage& op) {
    const Millis span = gridOf(op) ? op.size : mergesWindows(op) ? op.gap : std::max(op.after, 10 * kSecond);
    return std::clamp(span, kSecond, kMinute);
}

} // namespace wmlab
