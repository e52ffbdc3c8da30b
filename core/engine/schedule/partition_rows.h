#pragma once

#include "core/engine/schedule/reading.h"

namespace wmlab {

/// The rows of an input, grouped by partition as in a topic. Partitions are numbered as by
/// Settings::firstPartitionNumbers(). A `begin` record is never read, and so is not among the rows.
class PartitionRows {
public:
    /// Keeps a reference to `arrivals`.
    PartitionRows(const Settings& settings, const Reading& arrivals)
        : m_arrivals(arrivals), m_firstNumbers(settings.firstPartitionNumbers()), m_rows(m_firstNumbers.back()),
          m_hasBegin(m_firstNumbers.back()) {
        forEachArrival(0, arrivals.log().size(), [this](std::uint32_t row, RecordKind kind, std::uint32_t number) {
            if (kind == RecordKind::Begin)
                m_hasBegin[number] = true;
            else
                m_rows[number].push(row);
        });
    }

    std::uint32_t numberOf(std::size_t stream, std::size_t partition) const {
        return m_firstNumbers[stream] + static_cast<std::uint32_t>(partition);
    }
    /// By offset.
    const Column<std::uint32_t>& rowsOf(std::size_t number) const { return m_rows[number]; }
    bool hasBegin(std::size_t number) const { return m_hasBegin[number]; }

    /// Calls `visit` with the row, the kind and the partition's number of each record from `first` up to `last`.
    template <typename Visit>
    void forEachArrival(std::size_t first, std::size_t last, Visit visit) const {
        while (first < last) {
            for (const Route route : m_arrivals.log().route().span(first, last)) {
                visit(static_cast<std::uint32_t>(first), route.kind,
                      numberOf(route.stream, static_cast<std::size_t>(m_arrivals.partitionOf(first, route))));
                ++first;
            }
        }
    }

private:
    const Reading& m_arrivals;
    std::vector<std::uint32_t> m_firstNumbers;
    std::vector<Column<std::uint32_t>> m_rows;
    std::vector<bool> m_hasBegin;
};

} // namespace wmlab
