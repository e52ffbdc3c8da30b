#pragma once

#include "core/model/event_log.h"

namespace wmlab {

/// The edit that replaces one record, and moves it to where its arrival belongs.
inline RecordEdit replacementEdit(const EventLog& log, std::size_t row, const Record& record) {
    const std::size_t place = record.at == log.at()[row] ? row : log.rowsUpTo(record.at);
    return {{row}, {{place > row ? place - 1 : place, record}}};
}

} // namespace wmlab
