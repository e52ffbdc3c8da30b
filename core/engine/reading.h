#pragma once

#include "core/model/scenario.h"

namespace wmlab {

/// The log of what the job read, when, and from which partition. All that follows indexes its rows.
class Reading {
public:
    Reading() = default;
    /// Goes on from `last` where the input only grew.
    Reading(const Scenario& scenario, const Reading& last);

    /// Every record is read as it arrives, so this shares the input's columns.
    const EventLog& log() const { return m_log; }
    int partitionOf(std::size_t row) const { return partitionOf(row, m_log.route()[row]); }
    int partitionOf(std::size_t row, Route route) const {
        return route.partition != kRebalanced ? route.partition : m_rebalanced.empty() ? 0 : m_rebalanced[row];
    }
    bool sameRows(const Reading& other, std::size_t from, std::size_t to) const;

private:
    EventLog m_log;
    /// By row, the partition whose turn it was. Empty if no event needs one.
    Column<std::uint16_t> m_rebalanced;
    // By stream.
    std::vector<int> m_partitions;
    std::vector<int> m_turns;
};

} // namespace wmlab
