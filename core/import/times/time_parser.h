#pragma once

#include "core/import/bytes/text.h"
#include "core/import/times/date_pattern.h"
#include "core/import/times/zones.h"
#include "core/model/scenario.h"

#include <array>

namespace wmlab {

enum class DateOrder : std::uint8_t { Unknown, DayFirst, MonthFirst };

struct TimeRules {
    /// The unit of a bare number, whatever its count of digits suggests.
    std::optional<TimeUnit> unit;
    /// The unit of a bare number if `unit` is unset and its count of digits suggests none.
    TimeUnit otherUnit = TimeUnit::Seconds;
    /// In Java's letters. It is tried first.
    QString pattern;
    /// What does not fit the pattern is no time.
    bool patternOnly = false;
    /// Empty for UTC.
    QString zone;
    DateOrder order = DateOrder::Unknown;
    bool dropsMilliseconds = false;
};

struct ParsedTime {
    enum class Fault : std::uint8_t {
        None,
        NotATime,
        NoSuchDate,
        OutOfRange,
        Rounded,
        DayOrMonth,
        OtherOrder,
        ShortMillis,
        UnknownZone
    };
    enum class Form : std::uint8_t {
        /// A bare number of 10, 13, 16 or 19 digits.
        Epoch,
        /// Any other bare number.
        Number,
        /// A number with a unit.
        Duration,
        /// A date that gives its offset or zone.
        Date,
        LocalDate,
        /// A local date that a change of the clocks repeats or skips.
        ChangingDate
    };

    Millis time = 0;
    Fault fault = Fault::None;
    Form form = Form::Number;
    /// The TimeUnit in which a bare number was read.
    std::uint8_t unitIndex = 0;
    /// The order of day and month, if the text allows only one, as 16/05/2024 does.
    DateOrder provenOrder = DateOrder::Unknown;
    /// The other order of day and month would give another time.
    bool orderMatters = false;

    bool ok() const { return fault == Fault::None; }
    bool isDate() const { return form >= Form::Date; }
    /// Whether the text has the shape of a time, though more may be needed to read it.
    bool looksLikeTime() const { return fault != Fault::NotATime; }
    std::optional<TimeUnit> unit() const {
        return form <= Form::Number ? std::optional(static_cast<TimeUnit>(unitIndex)) : std::nullopt;
    }
};

/// Turns the text of a time into milliseconds, rounded down. It caches zone rules, so each thread needs its own.
class TimeParser {
public:
    /// Throws InputError, at the option, for an unknown zone or a bad pattern.
    explicit TimeParser(TimeRules rules = {});

    /// `text` has no padding.
    ParsedTime parse(std::string_view text) {
        ParsedTime parsed;
        parse(text, parsed);
        return parsed;
    }
    /// The same in place, which is much quicker for the whole numbers that most rows hold.
    void parse(std::string_view text, ParsedTime& parsed) {
        std::uint64_t number = 0;
        if (text.empty() || text.size() >= m_wholeNumbers.size() || text[0] == '0' || !text::readDigits(text, number) ||
            !parseWhole(number, text.size(), parsed))
            parsed = rounded(parseSlowly(text));
    }
    /// For a number of up to 19 digits with no leading zero. Returns false if its text needs parse().
    bool parseWhole(std::uint64_t number, std::size_t digits, ParsedTime& parsed) const {
        parsed = m_wholeNumbers[digits];
        const auto unit = static_cast<TimeUnit>(parsed.unitIndex);
        if (unit == TimeUnit::Seconds)
            number *= 1000;
        else if (unit == TimeUnit::Microseconds)
            number /= 1000;
        else if (unit == TimeUnit::Nanoseconds)
            number /= 1'000'000;
        parsed.time = static_cast<Millis>(m_rules.dropsMilliseconds ? number - number % 1000 : number);
        return parsed.ok();
    }
    /// The error message for a text that parse() could not read.
    QString explain(std::string_view text, ParsedTime::Fault fault) const;
    const TimeRules& rules() const { return m_rules; }
    void setOrder(DateOrder order) { m_rules.order = order; }

private:
    ParsedTime rounded(ParsedTime parsed) const {
        if (m_rules.dropsMilliseconds)
            parsed.time -= floorMod(parsed.time, kSecond);
        return parsed;
    }
    ParsedTime parseSlowly(std::string_view text);
    ParsedTime fromNumber(std::string_view text) const;
    ParsedTime fromDate(DateFields date);

    TimeRules m_rules;
    /// How a whole number is read, by its digits; a fault where parseSlowly() must read it.
    std::array<ParsedTime, 20> m_wholeNumbers;
    std::optional<DatePattern> m_pattern;
    Zones m_zones;
};

/// A pattern for a date in numbers, such as `dd/MM/yy HH:mm`. `order` has the letters of its first three.
QString patternFor(std::string_view date, const QStringList& order);

} // namespace wmlab
