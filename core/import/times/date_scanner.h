#pragma once

#include "core/import/bytes/text.h"
#include "core/import/times/date_fields.h"

#include <algorithm>
#include <array>
#include <span>

namespace wmlab {

inline constexpr auto kMonths =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});
inline constexpr auto kWeekdays =
    std::to_array<std::string_view>({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});

/// Takes the parts of a date off the front of a text. A step that fails may have moved on.
struct DateScanner {
    std::string_view rest;
    DateFields date;

    bool atDigit() const { return !rest.empty() && text::isDigit(rest[0]); }
    bool atLetter() const { return !rest.empty() && text::isLetter(rest[0]); }

    bool take(char c) {
        const bool found = !rest.empty() && rest[0] == c;
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    bool take(std::string_view lower) {
        const bool found = !rest.empty() && text::toLower(rest[0]) == lower[0] &&
                           text::equalsIgnoringCase(rest.substr(0, lower.size()), lower);
        rest.remove_prefix(found ? lower.size() : 0);
        return found;
    }

    bool spaces() {
        const std::size_t before = rest.size();
        while (!rest.empty() && !atDigit() && rest[0] != '\t') {
            const std::size_t size = text::leadingSpace(rest);
            if (size == 0)
                break;
            rest.remove_prefix(size);
        }
        return rest.size() != before;
    }

    /// Returns how many digits it took.
    int number(int& value, int most) {
        int digits = 0;
        for (value = 0; digits < most && atDigit(); ++digits, rest.remove_prefix(1))
            value = value * 10 + (rest[0] - '0');
        return digits;
    }

    bool fraction(int most = 18) {
        int digits = number(date.milli, std::min(most, 3));
        for (int missing = digits; missing < 3; ++missing)
            date.milli *= 10;
        for (; digits < most && atDigit(); ++digits)
            rest.remove_prefix(1);
        return digits > 0;
    }

    /// After a colon, loggers write a count of milliseconds: there `5` is 5 ms, and no half second.
    bool milliCount() {
        const std::size_t digits =
            static_cast<std::size_t>(std::ranges::find_if_not(rest, text::isDigit) - rest.begin());
        date.millisAreShort = digits < 3;
        return digits > 3 ? fraction() : number(date.milli, 3) > 0;
    }

    std::string_view word() const { return {rest.begin(), std::ranges::find_if_not(rest, text::isLetter)}; }

    /// The place from 1 of a name that is written whole or shortened; 0, and nothing taken, if there is none.
    int name(std::span<const std::string_view> names) {
        const std::string_view written = word();
        for (std::size_t index = 0; written.size() >= 3 && index < names.size(); ++index) {
            if (text::equalsIgnoringCase(written, names[index].substr(0, written.size()))) {
                rest.remove_prefix(written.size());
                return static_cast<int>(index) + 1;
            }
        }
        return 0;
    }

    bool year() {
        const int digits = number(date.year, 4);
        if (digits == 2)
            date.year += date.year < 70 ? 2000 : 1900;
        return digits == 2 || digits == 4;
    }

    bool halfOfDay() {
        // A longer word that starts with "am" may be a zone, such as America/Chicago.
        if (rest.empty() || atDigit() || word().size() > 2)
            return false;
        if (take("am") || take("a.m.") || take("上午") || take("凌晨") || take("早上"))
            date.afternoon = false;
        else if (take("pm") || take("p.m.") || take("下午") || take("晚上"))
            date.afternoon = true;
        else
            return false;
        return true;
    }

    bool offset() {
        const bool west = take('-') || take("−");
        if (!west && !take('+'))
            return false;
        int hours = 0;
        int minutes = 0;
        int seconds = 0;
        const int digits = number(hours, 4);
        if (digits > 2) {
            minutes = hours % 100;
            hours /= 100;
        } else if (take(':') && (number(minutes, 2) != 2 || (take(':') && number(seconds, 2) != 2))) {
            return false;
        }
        date.offsetSeconds = (west ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
        return digits > 0 && hours <= 18 && minutes < 60 && seconds < 60;
    }

    bool zone() {
        if (!atLetter())
            return offset();
        std::string_view written = word();
        if (rest.substr(written.size()).starts_with('/') && rest[0] != text::toLower(rest[0]))
            written = rest.substr(0, rest.find_first_of(" \t]),;|\""));
        rest.remove_prefix(written.size());
        if (date.offsetSeconds)
            return true;
        for (const std::string_view utc : {"z", "utc", "gmt", "ut"}) {
            if (text::equalsIgnoringCase(written, utc)) {
                date.offsetSeconds = 0;
                return !(rest.starts_with('+') || rest.starts_with('-')) || offset();
            }
        }
        date.zone = written;
        return written.size() >= 3;
    }

    bool monthName() {
        date.month = name(kMonths);
        return date.month != 0;
    }
};

} // namespace wmlab
