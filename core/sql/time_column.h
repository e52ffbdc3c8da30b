#pragma once

#include "core/import/read_options.h"
#include "core/sql/table.h"

namespace wmlab::sql {

/// How a table's time column comes from the fields of its records.
struct TimeColumn {
    /// Empty if it comes from none.
    QString field;
    bool isRecordTime = false;
    /// How many milliseconds one unit of the field is, if the field is a number.
    std::optional<double> scale;
    QString pattern;
    /// TIMESTAMP_LTZ, whose windows go by the session's zone.
    bool isLocal = false;
    /// The expression does more than convert.
    bool isApproximate = false;

    std::optional<TimeUnit> unit() const;
};

TimeColumn timeColumnOf(const Table& table, const QString& column);

/// The one field that a column comes from, as a dotted path; empty if there is no such.
QString fieldOf(const Table& table, const QString& column);

} // namespace wmlab::sql
