#pragma once

#include "core/model/event_log.h"

#include <functional>
#include <stop_token>
#include <unordered_map>

namespace wmlab {

/// The arrivals of a Kafka dump: each record at the greatest record timestamp so far on its partition.
///
/// A wild timestamp is left out of that, or every record after it would arrive next year. It is one that leaps ahead of
/// its partition, which then goes on from where it was. So a leap is judged only once the next few records are known.
class DumpArrivals {
public:
    /// `areBrokers`: the timestamps are LogAppendTime, set by the broker, and so are always trusted.
    explicit DumpArrivals(bool areBrokers) : m_areBrokers(areBrokers) {}

    /// The arrival of the log's next record, unless finish() corrects it. `stamp` is kMinWatermark if it has none.
    Millis take(std::uint64_t lane, std::size_t row, Millis stamp, Millis eventTime);
    std::size_t laneCount() const { return m_lanes.size(); }
    /// Corrects the log, and returns whether that changed it.
    bool finish(EventLog& log);
    std::size_t wildCount() const { return m_wild; }

private:
    struct Stamp {
        std::size_t row;
        Millis time;
    };
    struct Partition {
        Millis greatest = kMinWatermark;
        /// A timestamp that leapt ahead and those after it, kept until there are enough to judge it.
        std::vector<Stamp> unjudged;
    };

    void judge(Partition& partition, bool isOver);
    bool isWild(const Partition& partition, bool isOver) const;

    bool m_areBrokers;
    std::unordered_map<std::uint64_t, Partition> m_lanes;
    /// The rows whose arrival finish() must change, each with its new arrival.
    std::vector<Stamp> m_corrections;
    /// The range of the timestamps that were trusted.
    TimeWindow m_span{kMaxWatermark, kMinWatermark};
    std::size_t m_taken = 0;
    std::size_t m_wild = 0;
};

/// Appends the pieces that `gather` fills, until one is empty. One thread appends while another gathers the next.
/// Throws Cancelled.
void appendGathered(EventLog& log, const std::stop_token& stop,
                    const std::function<void(std::vector<Record>&)>& gather);

/// Records that arrive together keep their order. `rows` gets, for each row of the result, its row in `log`.
/// Throws Cancelled.
EventLog sortedByArrival(const EventLog& log, std::vector<std::uint32_t>& rows, const std::stop_token& stop);

} // namespace wmlab
