#pragma once

#include "core/model/scenario.h"

namespace wmlab {

/// How many records wait to be read in a partition, from the end of this millisecond on.
struct WaitingStep {
    Millis at;
    std::uint32_t records;

    bool operator==(const WaitingStep&) const = default;
};

/// The log of what the job read, when, and from which partition. All that follows indexes its rows.
class Reading {
public:
    struct Source {
        std::uint32_t input : 31;
        /// An earlier attempt read it too.
        std::uint32_t again : 1;
    };
    /// A Schedule's decision to read a record.
    struct Read {
        Millis at;
        Source source;
    };
    /// By stream and partition.
    using Waiting = std::vector<std::vector<Column<WaitingStep>>>;

    Reading() = default;
    /// Every record as it arrives. It shares the input's columns, and goes on from `last` where the input only grew.
    Reading(const Scenario& scenario, const Reading& last);

    // A Schedule builds a reading with these: it starts empty, appends what it reads, and last sets what had to wait.
    Reading withoutRows() const;
    void append(const Reading& arrivals, std::span<const Read> reads);
    void setWaiting(Waiting waiting) { m_waiting = std::make_shared<const Waiting>(std::move(waiting)); }

    const EventLog& log() const { return m_log; }
    int partitionOf(std::size_t row) const { return partitionOf(row, m_log.route()[row]); }
    int partitionOf(std::size_t row, Route route) const {
        return route.partition != kRebalanced ? route.partition : m_rebalanced.empty() ? 0 : m_rebalanced[row];
    }
    bool sameRows(const Reading& other, std::size_t from, std::size_t to) const;

    /// Whether a Schedule made it. If not, its rows are those of the input.
    bool isScheduled() const { return m_waiting != nullptr; }
    std::size_t inputRowOf(std::size_t row) const { return m_waiting ? m_sources[row].input : row; }
    /// Where the input's record was first read, if it was.
    std::optional<std::size_t> rowOfInput(std::size_t inputRow) const;
    bool isReadAgain(std::size_t row) const { return m_waiting && m_sources[row].again != 0; }
    std::size_t readAgainCount() const { return m_readAgain; }
    /// How many records waited in the partition over time. Only for a reading that isScheduled().
    const Column<WaitingStep>& waiting(std::size_t stream, std::size_t partition) const {
        return (*m_waiting)[stream][partition];
    }
    /// The records that still wait when the run stops.
    std::size_t unreadCount() const;
    /// When a record that had waited was last read, if any was.
    std::optional<Millis> caughtUpAt() const;

private:
    EventLog m_log;
    /// By row, the partition whose turn it was. Empty if no event needs one.
    Column<std::uint16_t> m_rebalanced;
    // By stream.
    std::vector<int> m_partitions;
    std::vector<int> m_turns;
    // Only if it isScheduled().
    Column<Source> m_sources;
    std::size_t m_readAgain = 0;
    std::shared_ptr<const Waiting> m_waiting;
};

} // namespace wmlab
