#pragma once

#include "core/import/read_options.h"
#include "core/sql/table.h"

namespace wmlab::sql {

/// How a table's time column comes from one field of its records.
struct TimeColumn {
    QString field;
    bool isRecordTime = false;
    /// Unset unless the field is a number.
    std::optional<TimeUnit> unit;
    QString pattern;
    /// The expression rounds down to a whole second, as FROM_UNIXTIME(ms / 1000) does.
    bool dropsMilliseconds = false;
    /// It is a TIMESTAMP_LTZ, whose windows start by the session's time zone.
    bool isLocal = false;
    /// It is a TIMESTAMP that shows the clock of the session's time zone, as FROM_UNIXTIME does.
    bool isSessionClock = false;
};

/// Of the column in the WATERMARK clause. Throws InputError if its expression does anything but convert one field.
TimeColumn timeColumnOf(const Table& table);

/// The one field that a column comes from, as a dotted path. Empty if it comes from none or from several.
QString fieldOf(const Table& table, const QString& column);

} // namespace wmlab::sql
