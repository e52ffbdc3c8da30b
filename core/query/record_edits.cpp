#include "core/query/record_edits.h"

namespace wmlab {
namespace {

void copyRows(const EventLog& from, std::size_t first, std::size_t last, EventLog& to) {
    std::vector<Record> batch;
    while (first < last) {
        for (batch.clear(); first < last && batch.size() < kBlockRows; ++first)
            batch.push_back(from[first]);
        to.append(batch);
    }
}

} // namespace

EventLog withoutRows(const EventLog& log, std::span<const std::size_t> rows) {
    EventLog result = log.withoutRecords();
    std::size_t first = 0;
    for (const std::size_t row : rows)
        copyRows(log, std::exchange(first, row + 1), row, result);
    copyRows(log, first, log.size(), result);
    return result;
}

EventLog withRecordReplaced(const EventLog& log, std::size_t row, Record record, std::string_view key) {
    const std::size_t place = record.at == log.at()[row] ? row : log.rowsUpTo(record.at);
    EventLog result = log.withoutRecords();
    record.key = record.isEvent() ? result.intern(key) : 0;
    copyRows(log, 0, std::min(row, place), result);
    copyRows(log, row + 1, place, result);
    result.append(record);
    copyRows(log, place, row, result);
    copyRows(log, std::max(row + 1, place), log.size(), result);
    return result;
}

} // namespace wmlab
