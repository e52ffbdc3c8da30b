#pragma once

#include "core/base/time.h"

#include <QString>

namespace wmlab {

/// Flink's intervals have at most three digits of days.
inline constexpr Millis kLongestSqlInterval = 1000 * kDay - 1;

/// In one unit where that can be: `INTERVAL '5' SECOND`.
QString sqlInterval(Millis duration);
/// `time`, `time + INTERVAL …` or `time - INTERVAL …`.
QString sqlShifted(const QString& time, Millis shift);
/// As an option takes it: `5 s`.
QString sqlDuration(Millis duration);
/// On one line, and with no semicolon at which a client could split the script.
QString sqlString(const QString& text);
/// In backticks, unless it is plainly no keyword.
QString sqlName(const QString& name);

} // namespace wmlab
