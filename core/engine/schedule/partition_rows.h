#pragma once

#include "core/engine/schedule/reading.h"

namespace wmlab {

/// The rows of an input, with each partition's side by side as in a topic. Partitions are numbered through all streams.
/// A `begin` is never read, and so is not among the rows.
class PartitionRows {
public:
    /// Keeps a reference to `arrivals`.
    PartitionRows(const Settings& settings, const Reading& arrivals);

    std::uint32_t numberOf(std::size_t stream, std::size_t partition) const {
        return m_firstOfStream[stream] + static_cast<std::uint32_t>(partition);
    }
    /// A partition's rows lie from this offset up to the next partition's.
    std::uint32_t firstOffset(std::size_t number) const { return m_firstOffsets[number]; }
    const std::uint32_t& operator[](std::size_t offset) const { return m_rows[offset]; }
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
    std::vector<std::uint32_t> m_firstOfStream{0};
    std::vector<std::uint32_t> m_firstOffsets{0};
    std::vector<bool> m_hasBegin;
    std::unique_ptr<std::uint32_t[]> m_rows;
};

} // namespace wmlab
