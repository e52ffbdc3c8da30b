#pragma once

#include "core/model/event_log.h"

namespace wmlab {

/// The log without the records at `rows`, which are in rising order.
EventLog withoutRows(const EventLog& log, std::span<const std::size_t> rows);

/// The log with one record replaced, and moved to where its arrival belongs. `key` is the new record's key.
EventLog withRecordReplaced(const EventLog& log, std::size_t row, Record record, std::string_view key);

} // namespace wmlab
