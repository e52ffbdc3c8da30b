#pragma once

#include "core/model/event_log.h"

#include <functional>
#include <stop_token>
#include <unordered_map>

namespace wmlab {

/// The arrivals of a Kafka dump: each record at the greatest record timestamp so far on its partition.
///
/// An outlier is ignored, or every record after it could arrive next year. An outlier jumps ahead of its partition,
/// and the next records go on from before the jump. So a jump is classified only once a few more records are known.
class DumpArrivals {
public:
    /// `isLogAppendTime`: the timestamps are LogAppendTime, set by the broker, and so are always trusted.
    explicit DumpArrivals(bool isLogAppendTime) : m_isLogAppendTime(isLogAppendTime) {}

    /// The arrival of the log's next record, unless finish() corrects it. `stamp` is kMinWatermark if it has none.
    Millis take(std::uint64_t partitionId, std::size_t row, Millis stamp, Millis eventTime);
    std::size_t partitionCount() const { return m_partitions.size(); }
    /// Corrects the log, and returns whether that changed it.
    bool finish(EventLog& log);
    std::size_t outlierCount() const { return m_outliers; }

private:
    struct Stamp {
        std::size_t row;
        Millis time;
    };
    struct Partition {
        Millis greatest = kMinWatermark;
        /// A timestamp that jumped ahead and those after it, kept until there are enough to classify it.
        std::vector<Stamp> pending;
    };

    void classify(Partition& partition, bool atEnd);
    bool isOutlier(const Partition& partition, bool atEnd) const;

    bool m_isLogAppendTime;
    std::unordered_map<std::uint64_t, Partition> m_partitions;
    /// The rows whose arrival finish() must change, each with its new arrival.
    std::vector<Stamp> m_corrections;
    /// The range of the timestamps that were trusted.
    TimeWindow m_span{kMaxWatermark, kMinWatermark};
    std::size_t m_taken = 0;
    std::size_t m_outliers = 0;
};

/// Appends the pieces that `gather` fills, until one is empty. One thread appends while another gathers the next.
/// Throws Cancelled.
void appendGathered(EventLog& log, const std::stop_token& stop,
                    const std::function<void(std::vector<Record>&)>& gather);

/// Records that arrive together keep their order. `rows` gets, for each row of the result, its row in `log`.
/// Throws Cancelled.
EventLog sortedByArrival(const EventLog& log, std::vector<std::uint32_t>& rows, const std::stop_token& stop);

} // namespace wmlab
