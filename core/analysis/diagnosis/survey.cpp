#include "core/analysis/diagnosis/survey.h"

#include "core/base/parallel.h"

namespace wmlab {
namespace {

/// Gathers one Traffic, event by event. `all` is the traffic of the whole input before the event.
struct TrafficCounter {
    Traffic traffic;
    Millis lastArrival = 0;
    std::size_t allEventsAtLastArrival = 0;

    Silence silenceUntil(Millis at, const Traffic& all) const {
        return {lastArrival, at, all.events - allEventsAtLastArrival, all.maxTs};
    }

    void count(std::size_t row, Millis at, Millis ts, const Traffic& all, Millis maxWait) {
        if (const Millis pause = saturatedDifference(at, lastArrival); pause > traffic.longestPauses.back()) {
            if (pause > traffic.longestPauses.front())
                traffic.longestSilence = silenceUntil(at, all);
            traffic.longestPauses.back() = pause;
            std::ranges::sort(traffic.longestPauses, std::greater());
        }
        lastArrival = at;
        allEventsAtLastArrival = all.events + 1;
        traffic.minTs = std::min(traffic.minTs, ts);
        traffic.maxTs = std::max(traffic.maxTs, ts);
        if (traffic.maxTs + maxWait < traffic.longestSilence.maxTsAtEnd)
            ++traffic.longestSilence.oldEventsAfter;
        const bool isFarBehind = traffic.maxTs + kWindowsFarBehind * maxWait < all.maxTs;
        traffic.lastEventsFarBehind = isFarBehind ? traffic.lastEventsFarBehind + 1 : 0;
        traffic.maxTsOfAllAtLastEvent = all.maxTs;
        traffic.lastRow = row;
        ++traffic.events;
    }
};

} // namespace

TrafficSurvey::TrafficSurvey(const Run& run, const std::stop_token& stop)
    : generators(run.settings()), clocks(run, generators, stop) {
    const EventLog& log = run.input();
    const Millis maxWait = maxWaitFor(run.stage());
    TrafficCounter whole{.lastArrival = run.settings().start};
    std::vector<TrafficCounter> ofGenerator(generators.size(), whole);
    std::vector<TrafficCounter> ofStream(run.settings().streams.size(), whole);
    const std::size_t stride = samplingStride(log);
    std::vector<Millis> disorders{0};
    auto outlier = clocks.outliers.begin();
    for (std::size_t row = 0; row < log.size(); ++row) {
        if (row % kChunkRows == 0)
            throwIfStopped(stop);
        const Route route = log.route()[row];
        if (route.kind != RecordKind::Event)
            continue;
        const Millis at = log.at()[row];
        Millis ts = run.timestampOf(row);
        if (outlier != clocks.outliers.end() && outlier->row == row) {
            ts = outlier->plausible;
            ++outlier;
        }
        TrafficCounter& stream = ofStream[route.stream];
        ofGenerator[generators.indexOf(run, row)].count(row, at, ts, whole.traffic, maxWait);
        stream.count(row, at, ts, whole.traffic, maxWait);
        whole.count(row, at, ts, whole.traffic, maxWait);
        if (row >= disorders.size() * stride)
            disorders.push_back(saturatedDifference(stream.traffic.maxTs, ts));
    }
    usualDisorder = std::min(quantile(std::move(disorders), 0.9), kLongestMultipliable);
    const auto finish = [&](const TrafficCounter& counter) {
        Traffic traffic = counter.traffic;
        traffic.lastSilence = counter.silenceUntil(whole.lastArrival, whole.traffic);
        return traffic;
    };
    std::ranges::transform(ofGenerator, std::back_inserter(byGenerator), finish);
    std::ranges::transform(ofStream, std::back_inserter(byStream), finish);
    all = finish(whole);
}

int TrafficSurvey::mainStream() const {
    return static_cast<int>(std::ranges::max_element(byStream, {}, &Traffic::events) - byStream.begin());
}

} // namespace wmlab
