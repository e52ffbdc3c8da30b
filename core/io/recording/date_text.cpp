#include "core/io/recording/date_text.h"

#include "core/io/input_error.h"
#include "core/io/read_options.h"
#include "core/io/recording/text.h"
#include "core/io/tr.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <span>

namespace wmlab {
namespace {

using namespace text;

constexpr auto kMonths =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});
constexpr auto kWeekdays =
    std::to_array<std::string_view>({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});

/// Takes the parts of a date off the front of a text. A step that fails may have moved on.
struct Scanner {
    std::string_view rest;
    DateFields date;

    bool atDigit() const { return !rest.empty() && isDigit(rest[0]); }
    bool atLetter() const { return !rest.empty() && isLetter(rest[0]); }

    bool take(char c) {
        const bool found = !rest.empty() && rest[0] == c;
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    bool take(std::string_view lower) {
        const bool found =
            !rest.empty() && toLower(rest[0]) == lower[0] && equalsIgnoringCase(rest.substr(0, lower.size()), lower);
        rest.remove_prefix(found ? lower.size() : 0);
        return found;
    }

    bool spaces() {
        const std::size_t before = rest.size();
        while (!rest.empty() && !atDigit() && rest[0] != '\t') {
            const std::size_t size = leadingSpace(rest);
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
        const std::size_t digits = static_cast<std::size_t>(std::ranges::find_if_not(rest, isDigit) - rest.begin());
        date.millisAreShort = digits < 3;
        return digits > 3 ? fraction() : number(date.milli, 3) > 0;
    }

    std::string_view word() const { return {rest.begin(), std::ranges::find_if_not(rest, isLetter)}; }

    /// The place from 1 of a name that is written whole or shortened; 0, and nothing taken, if there is none.
    int name(std::span<const std::string_view> names) {
        const std::string_view written = word();
        for (std::size_t index = 0; written.size() >= 3 && index < names.size(); ++index) {
            if (equalsIgnoringCase(written, names[index].substr(0, written.size()))) {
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
        // A longer word may be a zone in America.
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
        if (rest.substr(written.size()).starts_with('/') && rest[0] != toLower(rest[0]))
            written = rest.substr(0, rest.find_first_of(" \t]),;|\""));
        rest.remove_prefix(written.size());
        if (date.offsetSeconds)
            return true;
        for (const std::string_view utc : {"z", "utc", "gmt", "ut"}) {
            if (equalsIgnoringCase(written, utc)) {
                date.offsetSeconds = 0;
                return !(rest.starts_with('+') || rest.starts_with('-')) || offset();
            }
        }
        date.zone = written;
        return written.size() >= 3;
    }

    /// An offset or a zone, then perhaps the zone's name, as Java, Go and JavaScript add it.
    bool zones() {
        if (!rest.starts_with('[') && !zone())
            return false;
        spaces();
        if (take('['))
            return zone() && take(']');
        if (date.offsetSeconds && rest.starts_with('(') && rest.ends_with(')'))
            rest = {};
        return !date.offsetSeconds || !atLetter() || zone();
    }

    bool clock() {
        if (halfOfDay())
            spaces();
        if (number(date.hour, 2) == 0)
            return false;
        if (atDigit()) {
            if (number(date.minute, 2) != 2 || number(date.second, 2) == 1)
                return false;
        } else if (take(':') || take('.')) {
            if (number(date.minute, 2) == 0 || ((take(':') || take('.')) && number(date.second, 2) == 0))
                return false;
        } else if (take("时") || take("時") || take("点")) {
            if (number(date.minute, 2) > 0 && !take("分"))
                return false;
            number(date.second, 2);
        } else {
            return false;
        }
        if (take(':') ? !milliCount() : (take('.') || take(',')) && !fraction())
            return false;
        take("秒");
        spaces();
        if (halfOfDay() || take("uhr"))
            spaces();
        return true;
    }

    char dateSeparator() {
        for (const char separator : {'-', '/', '.'}) {
            if (take(separator)) {
                spaces();
                return separator;
            }
        }
        return spaces() ? ' ' : '\0';
    }

    bool monthName() {
        date.month = name(kMonths);
        return date.month != 0;
    }

    bool numericDate() {
        int first = 0;
        const int digits = number(first, 8);
        if (digits == 8) {
            date.year = first / 10000;
            date.month = first / 100 % 100;
            date.day = first % 100;
            return !rest.empty();
        }
        if (digits == 4) {
            date.year = first;
            const char separator = dateSeparator();
            if (take("年")) {
                const auto part = [this](int& value, std::string_view sign) {
                    spaces();
                    const bool found = number(value, 2) > 0;
                    spaces();
                    return found && take(sign);
                };
                return part(date.month, "月") && part(date.day, "日");
            }
            return separator != 0 && (atLetter() ? monthName() : separator != ' ' && number(date.month, 2) > 0) &&
                   dateSeparator() == separator && number(date.day, 2) > 0 && !atDigit();
        }
        date.day = first;
        const char separator = digits <= 2 ? dateSeparator() : '\0';
        if (atLetter() && digits <= 2) {
            if (!monthName())
                return false;
            take(',');
            dateSeparator();
            return year();
        }
        date.orderIsOpen = true;
        return separator != 0 && separator != ' ' && number(date.month, 2) > 0 && dateSeparator() == separator &&
               year() && !atDigit();
    }

    bool knownDate() {
        if (atLetter() && name(kWeekdays) != 0) {
            take(',');
            spaces();
        }
        if (atLetter()) {
            if (!monthName() || dateSeparator() == 0 || number(date.day, 2) == 0)
                return false;
            take(',');
            dateSeparator();
            // C's ctime and Java's Date put the year last.
            if (rest.substr(0, 3).find(':') != std::string_view::npos)
                return clock() && (atDigit() || zones()) && number(date.year, 4) == 4;
            if (!year())
                return false;
        } else if (!atDigit() || !numericDate()) {
            return false;
        }
        if (rest.empty())
            return true;
        if (!take('T') && !take('t') && !take(':') && !take('_') && !take('-')) {
            take(',');
            spaces();
            take("at ");
            take("@ ");
            // The weekday is one more character, of three bytes.
            if ((take("星期") || take("周")) && rest.size() > 3) {
                rest.remove_prefix(3);
                spaces();
            }
        }
        return clock() && (rest.empty() || zones());
    }

    /// A space in a pattern stands for any padding.
    bool literal(std::string_view lower) { return lower == " " ? spaces() : take(lower); }

    bool patternField(char letter, int count, bool fixed, bool afterColon) {
        const auto field = [&](int& value, int most) {
            const int digits = number(value, fixed ? std::min(count, 9) : std::clamp(count, most, 9));
            return fixed ? digits == count : digits > 0;
        };
        int nanos = 0;
        switch (letter) {
        case 'y':
        case 'Y':
        case 'u':
            if (count != 2)
                return number(date.year, 4) == 4;
            if (number(date.year, 2) != 2)
                return false;
            date.year += 2000;
            return true;
        case 'M':
        case 'L': return count >= 3 ? monthName() : field(date.month, 2);
        case 'd': return field(date.day, 2);
        case 'D': return field(date.dayOfYear, 3) && date.dayOfYear > 0;
        case 'k':
            if (!field(date.hour, 2))
                return false;
            date.hour = date.hour == 24 ? 0 : date.hour;
            return true;
        case 'H':
        case 'h':
        case 'K': return field(date.hour, 2);
        case 'm': return field(date.minute, 2);
        case 's': return field(date.second, 2);
        case 'S': return afterColon && count != 2 && !fixed ? milliCount() : fraction(fixed ? count : 18);
        case 'n':
            if (!field(nanos, 9))
                return false;
            date.milli = nanos / 1'000'000;
            return true;
        case 'a': return halfOfDay();
        case 'E': return name(kWeekdays) != 0;
        default: return zone();
        }
    }
};

} // namespace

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

std::optional<DateFields> parseKnownDate(std::string_view text) {
    Scanner scanner{text};
    return scanner.knownDate() && scanner.rest.empty() ? std::optional(scanner.date) : std::nullopt;
}

DatePattern::DatePattern(const QString& pattern) {
    const auto refuse = [](const QString& cause) {
        return InputError(
            flagName("--time-format"),
            Tr::tr("%1 Use Java's letters, as in yyyy-MM-dd'T'HH:mm:ss.SSSXXX, and put other letters in single quotes.")
                .arg(cause));
    };
    const std::string bytes = pattern.trimmed().toStdString();
    bool quoted = false;
    int depth = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char c = bytes[i];
        if (c == '\'' && bytes[i + 1] != '\'') {
            quoted = !quoted;
        } else if (!quoted && (c == '[' || c == ']')) {
            depth += c == '[' ? 1 : -1;
            if (depth < 0)
                throw refuse(Tr::tr("The pattern closes a bracket that it did not open."));
            m_parts.push_back({c});
        } else if (quoted || !isLetter(c)) {
            i += c == '\'' ? 1 : 0;
            if (m_parts.empty() || m_parts.back().letter != 0)
                m_parts.emplace_back();
            m_parts.back().literal += toLower(c);
        } else if (std::string_view("yYuMLdDHhKkmsSnaEXxZzVO").find(c) == std::string_view::npos) {
            throw refuse(Tr::tr("The pattern letter “%1” is not known.").arg(QLatin1Char(c)));
        } else if (!m_parts.empty() && m_parts.back().letter == c) {
            ++m_parts.back().count;
        } else {
            if (!m_parts.empty() && std::string_view("yYudDHhKkmsSnM").find(c) != std::string_view::npos)
                m_parts.back().fixed = c != 'M' || bytes.compare(i, 3, "MMM") != 0;
            m_parts.push_back({c, 1});
        }
    }
    if (quoted)
        throw refuse(Tr::tr("A quote in the pattern is not closed."));
    // Slips that would otherwise put every date in January.
    const auto uses = [this](char letter) { return std::ranges::count(m_parts, letter, &Part::letter); };
    if (uses('D') > 0 && uses('M') > 0 && uses('[') == 0)
        throw refuse(Tr::tr("“DD” is the day of the year; the day of the month is “dd”."));
    if ((uses('d') > 0 && uses('m') > 0 && uses('M') + uses('L') == 0 && uses('y') + uses('Y') + uses('u') > 0) ||
        (uses('M') > 1 && uses('m') == 0 && uses('[') == 0))
        throw refuse(Tr::tr("“MM” is the month, and “mm” the minute."));
    m_parts.insert(m_parts.end(), static_cast<std::size_t>(depth), {']'});
}

std::optional<DateFields> DatePattern::parse(std::string_view text) const {
    Scanner scanner{text};
    std::vector<Scanner> sections;
    for (auto part = m_parts.begin(); part != m_parts.end(); ++part) {
        if (part->letter == '[') {
            sections.push_back(scanner);
        } else if (part->letter == ']') {
            sections.pop_back();
        } else if (part->letter == 0 ? !scanner.literal(part->literal)
                                     : !scanner.patternField(part->letter, part->count, part->fixed,
                                                             part != m_parts.begin() && part[-1].literal == ":")) {
            if (sections.empty())
                return std::nullopt;
            scanner = sections.back();
            sections.pop_back();
            for (int depth = 1; depth > 0;) {
                ++part;
                depth += static_cast<int>(part->letter == '[') - static_cast<int>(part->letter == ']');
            }
        }
    }
    scanner.date.millisAreShort = false;
    return scanner.rest.empty() ? std::optional(scanner.date) : std::nullopt;
}

} // namespace wmlab
