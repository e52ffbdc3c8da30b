#include "core/model/event_log.h"

namespace wmlab {

void EventLog::append(std::span<const Record> records) {
    while (!records.empty()) {
        const std::size_t firstRow = size();
        const std::size_t count = std::min(records.size(), kBlockRows - firstRow % kBlockRows);
        const auto at = m_at.grow(count);
        const auto ts = m_ts.grow(count);
        const auto value = m_value.grow(count);
        const auto key = m_key.grow(count);
        const auto route = m_route.grow(count);
        for (std::size_t i = 0; i < count; ++i) {
            at[i] = records[i].at;
            ts[i] = records[i].ts;
            value[i] = records[i].value;
            key[i] = records[i].key;
            route[i] = records[i].route;
        }
        summarize(records.first(count), firstRow);
        records = records.subspan(count);
    }
}

void EventLog::summarize(std::span<const Record> records, std::size_t firstRow) {
    if (firstRow % kBlockRows == 0)
        m_blocks.push({.maxTsSoFar = m_blocks.empty() ? kMinWatermark : m_blocks.back().maxTsSoFar});
    EventBlock block = m_blocks.back();
    std::size_t outOfOrder = m_outOfOrder;
    std::uint64_t maxDisorder = m_maxDisorder;
    for (std::size_t i = 0; i < records.size(); ++i) {
        const Record& record = records[i];
        const auto row = static_cast<std::uint32_t>(firstRow + i);
        if (record.route.stream >= m_partitionsNeeded.size())
            m_partitionsNeeded.resize(record.route.stream + std::size_t{1});
        const bool named = record.route.partition != kDealt;
        if (named && record.route.partition >= m_partitionsNeeded[record.route.stream])
            m_partitionsNeeded[record.route.stream] = record.route.partition + 1;
        if (!record.isEvent()) {
            m_otherRows.push(row);
            continue;
        }
        if (named && !eventsNamePartitions(record.route.stream))
            m_streamsNamingPartitions |= std::uint64_t{1} << record.route.stream;
        block.minTs = std::min(block.minTs, record.ts);
        block.maxTs = std::max(block.maxTs, record.ts);
        block.maxTsSoFar = std::max(block.maxTsSoFar, record.ts);
        const auto disorder = static_cast<std::uint64_t>(block.maxTsSoFar) - static_cast<std::uint64_t>(record.ts);
        outOfOrder += disorder != 0 ? 1 : 0;
        maxDisorder = std::max(maxDisorder, disorder);
        const Millis lag = saturatedDifference(record.at, record.ts);
        if (lag <= block.minLag) {
            block.minLag = lag;
            block.minLagRow = row;
        }
        if (lag >= block.maxLag) {
            block.maxLag = lag;
            block.maxLagRow = row;
        }
    }
    m_blocks.edit(m_blocks.size() - 1) = block;
    m_outOfOrder = outOfOrder;
    m_maxDisorder = maxDisorder;
}

EventLog EventLog::withoutRecords() const {
    EventLog log;
    log.m_keys = m_keys;
    return log;
}

std::size_t EventLog::eventsAmong(std::size_t rows) const {
    return rows - m_otherRows.partitionPoint([rows](std::uint32_t row) { return row < rows; });
}

std::size_t EventLog::rowsUpTo(Millis at) const {
    return m_at.partitionPoint([at](Millis arrival) { return arrival <= at; });
}

std::optional<std::size_t> EventLog::firstReaching(Millis ts) const {
    const std::size_t block = m_blocks.partitionPoint([ts](const EventBlock& b) { return b.maxTsSoFar < ts; });
    for (std::size_t row = block * kBlockRows; row < size(); ++row) {
        if (m_ts[row] >= ts && m_route[row].kind == RecordKind::Event)
            return row;
    }
    return std::nullopt;
}

int EventLog::partitionsNeeded(int stream) const {
    return stream < streamsNeeded() ? m_partitionsNeeded[static_cast<std::size_t>(stream)] : 0;
}

bool EventLog::startsWith(const EventLog& prefix) const {
    return m_at.startsWith(prefix.m_at) && m_ts.startsWith(prefix.m_ts) && m_value.startsWith(prefix.m_value) &&
           m_key.startsWith(prefix.m_key) && m_route.startsWith(prefix.m_route) && m_keys.startsWith(prefix.m_keys);
}

bool EventLog::operator==(const EventLog& other) const {
    if (m_at != other.m_at || m_ts != other.m_ts || m_value != other.m_value || m_route != other.m_route)
        return false;
    if (m_key == other.m_key && m_keys.startsWith(other.m_keys))
        return true;
    for (std::size_t row = 0; row < size(); ++row) {
        if (m_route[row].kind == RecordKind::Event && keyName(row) != other.keyName(row))
            return false;
    }
    return true;
}

} // namespace wmlab
