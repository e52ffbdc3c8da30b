#include "core/engine/schedule/partition_rows.h"

#include "core/base/parallel.h"

namespace wmlab {

PartitionRows::PartitionRows(const Settings& settings, const Reading& arrivals) : m_arrivals(arrivals) {
    for (const Stream& stream : settings.streams)
        m_firstOfStream.push_back(m_firstOfStream.back() + static_cast<std::uint32_t>(stream.partitions));

    // Each thread counts the rows in one share of the input, and then puts them in their places.
    struct Cursor {
        std::uint32_t offset = 0;
        bool sawBegin = false;
    };
    const std::size_t size = arrivals.log().size();
    const std::size_t shares = std::min<std::size_t>(threadCount(), size / kChunkRows + 1);
    std::vector<std::vector<Cursor>> cursors(shares, std::vector<Cursor>(m_firstOfStream.back()));
    const auto walk = [&](auto note) {
        parallelFor(shares, [&](std::size_t share) {
            // A copy of its own, since neighbours in memory would take turns at one cache line.
            std::vector<Cursor> own = cursors[share];
            forEachArrival(size * share / shares, size * (share + 1) / shares,
                           [&](std::uint32_t row, RecordKind kind, std::uint32_t number) {
                               if (kind == RecordKind::Begin)
                                   own[number].sawBegin = true;
                               else
                                   note(own[number].offset++, row);
                           });
            cursors[share] = std::move(own);
        });
    };
    walk([](std::uint32_t, std::uint32_t) {});
    for (std::size_t number = 0; number < m_firstOfStream.back(); ++number) {
        std::uint32_t offset = m_firstOffsets.back();
        for (std::vector<Cursor>& share : cursors)
            offset += std::exchange(share[number].offset, offset);
        m_firstOffsets.push_back(offset);
        m_hasBegin.push_back(std::ranges::any_of(cursors, [&](const auto& share) { return share[number].sawBegin; }));
    }
    m_rows = std::make_unique_for_overwrite<std::uint32_t[]>(m_firstOffsets.back());
    walk([this](std::uint32_t offset, std::uint32_t row) { m_rows[offset] = row; });
}

} // namespace wmlab
