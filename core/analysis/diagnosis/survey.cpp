#include "core/analysis/diagnosis/survey.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"

namespace wmlab {
namespace {

/// Traffic as it is gathered.
struct Counter {
    Traffic traffic;
    Millis lastAt = 0;
    std::size_t eventsThen = 0;

    Silence silenceUntil(Millis at, const Traffic& all) const {
        return {lastAt, at, all.events - eventsThen, all.maxTs};
    }

    void count(std::size_t row, Millis at, Millis ts, const Traffic& all, Millis maxWait) {
        if (const Millis pause = saturatedDifference(at, lastAt); pause > traffic.pauses.back()) [[unlikely]] {
            if (pause > traffic.pauses.front())
                traffic.longest = silenceUntil(at, all);
            traffic.pauses.back() = pause;
            std::ranges::sort(traffic.pauses, std::greater());
        }
        lastAt = at;
        eventsThen = all.events + 1;
        traffic.minTs = std::min(traffic.minTs, ts);
        traffic.maxTs = std::max(traffic.maxTs, ts);
        traffic.longest.backlog += traffic.maxTs + maxWait < traffic.longest.lead ? 1 : 0;
        traffic.trailing = traffic.maxTs + 5 * maxWait < all.maxTs ? traffic.trailing + 1 : 0;
        traffic.leadAtLast = all.maxTs;
        traffic.lastRow = row;
        ++traffic.events;
    }
};

} // namespace

TrafficSurvey::TrafficSurvey(const Run& run, const std::stop_token& stop)
    : generators(run.settings()), clocks(run, generators, stop) {
    const EventLog& log = run.input();
    const Millis maxWait = maxWaitFor(run.stage());
    Counter whole{.lastAt = run.settings().start};
    std::vector<Counter> ofGenerator(generators.size(), whole);
    std::vector<Counter> ofStream(run.settings().streams.size(), whole);
    const bool oneStream = ofStream.size() == 1;
    const std::size_t stride = log.size() / 4001 + 1;
    std::vector<Millis> disorders{0};
    auto outlier = clocks.outliers.begin();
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
            const Millis ts =
                outlier != clocks.outliers.end() && outlier->row == row ? outlier++->plausible : timestamps[i];
            Counter& stream = oneStream ? whole : ofStream[route.stream];
            ofGenerator[generators.indexOf(route.stream, run.partitionOf(row))].count(row, arrivals[i], ts,
                                                                                      whole.traffic, maxWait);
            if (!oneStream)
                stream.count(row, arrivals[i], ts, whole.traffic, maxWait);
            whole.count(row, arrivals[i], ts, whole.traffic, maxWait);
            if (row >= disorders.size() * stride)
                disorders.push_back(saturatedDifference(stream.traffic.maxTs, ts));
        }
    }
    usualDisorder = std::min(quantile(std::move(disorders), 0.9), limits::kDuration / 16);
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

int TrafficSurvey::mainStream() const {
    return static_cast<int>(std::ranges::max_element(byStream, {}, &Traffic::events) - byStream.begin());
}

} // namespace wmlab
