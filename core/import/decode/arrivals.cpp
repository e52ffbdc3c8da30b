#include "core/import/decode/arrivals.h"

#include "core/base/parallel.h"

#include <numeric>

namespace wmlab {
namespace {

/// Producers' clocks differ by less than this without being wrong.
constexpr Millis kUsualSkew = kMinute;
/// How many later records judge a leap. Their median is right even if five of them are wild too.
constexpr std::size_t kWitnesses = 11;

bool leaps(Millis from, Millis to) {
    return saturatedDifference(to, from) > kUsualSkew;
}

} // namespace

Millis DumpArrivals::take(std::uint64_t lane, std::size_t row, Millis stamp, Millis eventTime) {
    Partition& partition = m_lanes[lane];
    ++m_taken;
    if (partition.unjudged.empty() && (m_areBrokers || stamp == kMinWatermark || !leaps(partition.greatest, stamp))) {
        partition.greatest = std::max(partition.greatest, stamp);
        // Before a partition's first record timestamp, the event time is all there is to go by.
        return partition.greatest == kMinWatermark ? eventTime : partition.greatest;
    }
    partition.unjudged.push_back({row, stamp == kMinWatermark ? partition.unjudged.back().time : stamp});
    const Millis given = partition.unjudged.back().time;
    judge(partition, false);
    return given;
}

bool DumpArrivals::isWild(const Partition& partition, bool isOver) const {
    const Millis leap = partition.unjudged.front().time;
    const std::size_t count = std::min(partition.unjudged.size() - 1, kWitnesses);
    std::vector<Millis> later(count);
    std::ranges::transform(std::span(partition.unjudged).subspan(1, count), later.begin(), &Stamp::time);
    std::ranges::sort(later);
    // At the end there may be no witness. Then it is wild if it would more than double the length of a sizeable dump.
    constexpr std::size_t kSizeable = 100;
    if (isOver && m_taken >= kSizeable && count < kWitnesses / 2 && m_span.start <= m_span.end &&
        saturatedDifference(leap, m_span.end) > std::max(saturatedDifference(m_span.end, m_span.start), 5 * kMinute))
        return true;
    if (count == 0)
        return false;
    const Millis median = later[(count - 1) / 2];
    const Millis spread = saturatedDifference(median, later[(count - 1) / 4]);
    // Later records that are far older than the partition's time before the leap are late uploads, and prove nothing.
    return !leaps(median, partition.greatest) && leaps(median, leap) && saturatedDifference(leap, median) / 6 > spread;
}

void DumpArrivals::judge(Partition& partition, bool isOver) {
    std::vector<Stamp>& unjudged = partition.unjudged;
    while (!unjudged.empty()) {
        const Stamp next = unjudged.front();
        const bool isLeap = leaps(partition.greatest, next.time);
        if (isLeap && !isOver && unjudged.size() <= kWitnesses)
            return;
        if (!isLeap || !isWild(partition, isOver)) {
            partition.greatest = std::max(partition.greatest, next.time);
        } else {
            ++m_wild;
            if (partition.greatest == kMinWatermark)
                partition.greatest =
                    std::min(std::ranges::min(unjudged, {}, &Stamp::time).time,
                             isOver && unjudged.size() <= kWitnesses / 2 && m_span.start <= m_span.end ? m_span.end
                                                                                                       : kMaxWatermark);
        }
        m_span = {std::min(m_span.start, partition.greatest), std::max(m_span.end, partition.greatest)};
        if (partition.greatest != next.time)
            m_corrections.push_back({next.row, partition.greatest});
        unjudged.erase(unjudged.begin());
    }
}

bool DumpArrivals::finish(EventLog& log) {
    std::vector<Partition*> partitions;
    for (auto& [lane, partition] : m_lanes) {
        m_span.end = std::max(m_span.end, partition.greatest);
        if (!partition.unjudged.empty())
            partitions.push_back(&partition);
    }
    // The earliest first, so that each is judged against all that is known to be real.
    std::ranges::sort(partitions, {}, [](const Partition* each) {
        return std::pair(each->unjudged.front().time, each->unjudged.front().row);
    });
    for (Partition* partition : partitions)
        judge(*partition, true);
    if (m_corrections.empty())
        return false;
    std::ranges::sort(m_corrections, {}, &Stamp::row);
    RecordEdit edit;
    for (const auto& [row, at] : m_corrections) {
        edit.removed.push_back(row);
        edit.inserted.emplace_back(row, log[row]).second.at = at;
    }
    log.apply(edit);
    return true;
}

void appendGathered(EventLog& log, const std::stop_token& stop,
                    const std::function<void(std::vector<Record>&)>& gather) {
    std::array<std::vector<Record>, 2> pieces;
    do {
        throwIfStopped(stop);
        parallelFor(2, [&](std::size_t index) { index == 0 ? log.append(pieces[0]) : gather(pieces[1]); });
        std::swap(pieces[0], pieces[1]);
    } while (!pieces[0].empty());
}

EventLog sortedByArrival(const EventLog& log, std::vector<std::uint32_t>& rows, const std::stop_token& stop) {
    rows.resize(log.size());
    std::iota(rows.begin(), rows.end(), 0);
    const auto earlier = [&at = log.at()](std::uint32_t a, std::uint32_t b) { return at[a] < at[b]; };
    // Merges pieces of doubling size, each round on all cores and with a chance to stop. The first are small, because
    // a dump is mostly runs that are in order already.
    constexpr std::size_t kFirstPiece = 64;
    constexpr std::size_t kRowsATask = std::size_t{1} << 14;
    const auto place = [&rows](std::size_t row) {
        return rows.begin() + static_cast<std::ptrdiff_t>(std::min(row, rows.size()));
    };
    for (std::size_t piece = kFirstPiece; piece == kFirstPiece || piece / 2 < rows.size(); piece *= 2) {
        const std::size_t task = std::max(piece, kRowsATask);
        parallelFor(rows.size() / task + 1, [&](std::size_t index) {
            throwIfStopped(stop);
            for (std::size_t from = index * task; from < (index + 1) * task; from += piece) {
                const auto [first, middle, last] =
                    std::tuple(place(from), place(from + piece / 2), place(from + piece));
                if (piece == kFirstPiece && !std::is_sorted(first, last, earlier))
                    std::stable_sort(first, last, earlier);
                else if (middle != last && earlier(*middle, middle[-1]))
                    std::inplace_merge(std::upper_bound(first, middle, *middle, earlier), middle,
                                       std::lower_bound(middle, last, middle[-1], earlier), earlier);
            }
        });
    }
    EventLog sorted = log.withoutRecords();
    std::size_t from = 0;
    appendGathered(sorted, stop, [&](std::vector<Record>& piece) {
        const auto first = place(std::exchange(from, from + kRowsATask));
        piece.resize(static_cast<std::size_t>(place(from) - first));
        std::transform(first, place(from), piece.begin(), [&log](std::uint32_t row) { return log[row]; });
    });
    return sorted;
}

} // namespace wmlab
