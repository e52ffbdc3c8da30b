#pragma once

#include "core/base/time.h"

#include <optional>
#include <string_view>

namespace wmlab {

/// A date and a time of day as they were written, not yet checked against the calendar.
struct DateFields {
    int year = 1970;
    int month = 1;
    int day = 1;
    /// If above 0, it stands for the month and the day.
    int dayOfYear = 0;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int milli = 0;
    /// For a twelve-hour clock.
    std::optional<bool> afternoon;
    std::optional<int> offsetSeconds;
    /// A zone that the text names without giving its offset. It points into that text.
    std::string_view zone;
    /// The text starts with two numbers, held here as day then month, that may be the other way round.
    bool orderIsAmbiguous = false;
    /// It ends like `10:00:01:42`, which may be 42 ms or 42 hundredths.
    bool millisAreShort = false;

    /// Milliseconds since 1970 on the wall clock; unset if there is no such date or time.
    std::optional<Millis> wallClock() const;
};

} // namespace wmlab
