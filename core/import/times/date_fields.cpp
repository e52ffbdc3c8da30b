#include "core/import/times/date_fields.h"

#include <algorithm>
#include <chrono>

namespace wmlab {

std::optional<Millis> DateFields::wallClock() const {
    namespace chrono = std::chrono;
    const chrono::year_month_day civil{chrono::year(year), chrono::month(static_cast<unsigned>(month)),
                                       chrono::day(static_cast<unsigned>(day))};
    const bool endOfDay = hour == 24 && minute == 0 && second == 0 && milli == 0;
    if (month > 12 || day > 31 || !civil.ok() || dayOfYear > (civil.year().is_leap() ? 366 : 365) ||
        (hour > 23 && !endOfDay) || minute > 59 || second > 60 || (second == 60 && minute != 59) ||
        (afternoon == false && hour > 12))
        return std::nullopt;
    const Millis days = dayOfYear > 0
                            ? chrono::sys_days(civil.year() / 1 / 1).time_since_epoch().count() + dayOfYear - 1
                            : chrono::sys_days(civil).time_since_epoch().count();
    const int hours = afternoon ? hour % 12 + (*afternoon ? 12 : 0) : hour;
    // Java reads a leap second as the second before it.
    return days * kDay + hours * kHour + minute * kMinute + std::min(second, 59) * kSecond + milli;
}

} // namespace wmlab
