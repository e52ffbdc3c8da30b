#include "core/import/times/time_parser.h"

#include "core/base/limits.h"
#include "core/import/bytes/text.h"
#include "core/import/times/known_dates.h"
#include "core/text/option.h"
#include "core/text/tr.h"

#include <QRegularExpression>

#include <array>
#include <charconv>

namespace wmlab {
namespace {

using namespace text;
using Fault = ParsedTime::Fault;
using Form = ParsedTime::Form;

/// One of the unit is `factor` times ten to the `power` milliseconds.
struct Scale {
    std::string_view suffix;
    int power;
    Millis factor;
};

// The first four are in the order of TimeUnit.
constexpr auto kScales = std::to_array<Scale>({{"s", 3, 1},
                                               {"ms", 0, 1},
                                               {"us", -3, 1},
                                               {"ns", -6, 1},
                                               {"μs", -3, 1},
                                               {"m", 3, 60},
                                               {"min", 3, 60},
                                               {"h", 3, 3600},
                                               {"d", 3, 86400}});

std::optional<TimeUnit> unitByDigits(std::ptrdiff_t digits) {
    if (digits < 10 || digits > 19 || digits % 3 != 1)
        return std::nullopt;
    return static_cast<TimeUnit>((digits - 10) / 3);
}

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
}

/// Works on the decimal digits, since a double holds neither nanoseconds nor 1.001 exactly.
std::optional<Millis> scaled(std::string_view whole, std::string_view fraction, int power, Millis factor,
                             bool negative) {
    const std::ptrdiff_t count = std::ssize(whole) + std::ssize(fraction);
    const std::ptrdiff_t point = std::ssize(whole) + power;
    const auto digit = [&](std::ptrdiff_t place) {
        const auto index = static_cast<std::size_t>(place);
        if (place < 0 || place >= count)
            return 0;
        return (index < whole.size() ? whole[index] : fraction[index - whole.size()]) - '0';
    };
    Millis value = 0;
    for (std::ptrdiff_t place = 0; place < point; ++place) {
        if (value > limits::kTime / 10)
            return std::nullopt;
        value = value * 10 + digit(place);
    }
    if (factor > 1 && value > limits::kTime / factor)
        return std::nullopt;
    Millis carry = 0;
    bool inexact = false;
    for (std::ptrdiff_t place = count - 1; place >= point; --place) {
        carry += digit(place) * factor;
        inexact = inexact || carry % 10 != 0;
        carry /= 10;
    }
    value = value * factor + carry + (negative && inexact ? 1 : 0);
    return value > limits::kTime ? std::nullopt : std::optional(negative ? -value : value);
}

} // namespace

QString patternFor(std::string_view date, const QStringList& order) {
    static const QRegularExpression part(QStringLiteral("\\d+|[AaPp][Mm]|[上下]午|[+-]\\d\\d:?\\d\\d$|Z$|T"));
    const QString written = toQString(date.substr(0, 80));
    const bool twelveHours = parseKnownDate(date).value_or(DateFields()).afternoon.has_value();
    QStringList letters = order + QStringList{twelveHours ? "hh" : "HH", "mm", "ss", "S"};
    QString pattern;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : part.globalMatch(written)) {
        const QString found = match.captured();
        pattern += written.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        if (found == "T") {
            pattern += "'T'";
        } else if (!found[0].isDigit()) {
            const bool isHalfOfDay = found.size() == 2;
            pattern += isHalfOfDay ? "a" : "XXX";
        } else if (!letters.isEmpty()) {
            const QString letter = letters.takeFirst();
            pattern += letter.size() == 1 ? letter.repeated(found.size()) : letter;
        }
    }
    return pattern + written.mid(done).replace(QRegularExpression(QStringLiteral("[A-Za-z].*")), QStringLiteral("z"));
}

TimeParser::TimeParser(TimeRules rules) : m_rules(std::move(rules)), m_zones(m_rules.zone) {
    if (!m_rules.pattern.isEmpty())
        m_pattern.emplace(m_rules.pattern);
    m_wholeNumbers.fill({.fault = Fault::OutOfRange});
    // Up to 15 digits stay within the limit on times in any unit.
    for (std::ptrdiff_t digits = 1; !m_pattern && digits < std::ssize(m_wholeNumbers); ++digits) {
        const auto byDigits = unitByDigits(digits);
        const TimeUnit unit = m_rules.unit.value_or(byDigits.value_or(m_rules.otherUnit));
        if (digits <= 15 || unit > TimeUnit::Milliseconds)
            m_wholeNumbers[static_cast<std::size_t>(digits)] = {.form = byDigits ? Form::Epoch : Form::Number,
                                                                .unitIndex = static_cast<std::uint8_t>(unit)};
    }
}

ParsedTime TimeParser::parseSlowly(std::string_view text) {
    constexpr std::size_t kLongest = 200;
    if (text.empty() || text.size() > kLongest)
        return {.fault = Fault::NotATime};
    if (m_pattern) {
        if (const auto date = m_pattern->parse(text))
            return fromDate(*date);
    }
    if (text.size() > 2 && text.front() == '[' && text.back() == ']' && text[1] != '[')
        return parseSlowly(text.substr(1, text.size() - 2));
    if (m_pattern && m_rules.patternOnly)
        return {.fault = Fault::NotATime};
    if (const ParsedTime number = fromNumber(text); number.looksLikeTime())
        return number;
    if (const auto date = parseKnownDate(text))
        return fromDate(*date);
    if (!std::ranges::all_of(text, isAscii)) {
        // Checking for a change of length ends the recursion.
        if (const std::string narrow = toHalfWidth(text);
            narrow.size() < text.size() || std::ranges::all_of(narrow, isAscii))
            return parseSlowly(narrow);
    }
    return isDigit(text[0]) ? fromNumber(withoutDigitGroups(text, decimalMarkOf(text)))
                            : ParsedTime{.fault = Fault::NotATime};
}

ParsedTime TimeParser::fromNumber(std::string_view text) const {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    std::string_view whole = takeDigits(text);
    std::string_view fraction;
    if (text.starts_with('.') || text.starts_with(',')) {
        text.remove_prefix(1);
        fraction = takeDigits(text);
    }
    if ((whole.empty() && fraction.empty()) || text.starts_with('-'))
        return {.fault = Fault::NotATime};
    int exponent = 0;
    if (text.size() > 1 && toLower(text[0]) == 'e') {
        const bool likeSpreadsheet = text.starts_with("E+") && whole.size() == 1 && fraction.size() <= 5;
        text.remove_prefix(text[1] == '+' ? 2 : 1);
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
        if (error != std::errc() || end != text.data() + text.size() || exponent > 400 || exponent < -400)
            return {.fault = Fault::NotATime};
        if (likeSpreadsheet && exponent >= 9)
            return {.fault = Fault::Rounded, .form = Form::Epoch};
        text = {};
    }
    whole.remove_prefix(std::min(whole.size(), whole.find_first_not_of('0')));

    const auto byDigits = unitByDigits(std::ssize(whole) + exponent);
    ParsedTime parsed{.form = byDigits ? Form::Epoch : Form::Number,
                      .unitIndex =
                          static_cast<std::uint8_t>(m_rules.unit.value_or(byDigits.value_or(m_rules.otherUnit)))};
    const Scale* scale = &kScales[parsed.unitIndex];
    if (!text.empty()) {
        text = trimmed(text);
        scale = std::ranges::find_if(kScales, [text](const Scale& s) { return equalsIgnoringCase(text, s.suffix); });
        if (scale == kScales.end())
            return {.fault = Fault::NotATime};
        parsed.form = Form::Duration;
    }
    const auto time = scaled(whole, fraction, exponent + scale->power, scale->factor, negative);
    parsed.time = time.value_or(0);
    parsed.fault = time ? Fault::None : Fault::OutOfRange;
    return parsed;
}

ParsedTime TimeParser::fromDate(DateFields date) {
    ParsedTime parsed{.form = date.offsetSeconds || !date.zone.empty() ? Form::Date : Form::LocalDate};
    const auto failing = [&parsed](Fault fault) {
        parsed.fault = fault;
        return parsed;
    };
    if (date.orderIsAmbiguous) {
        if (date.day > 12 || date.month > 12)
            parsed.provenOrder = date.day > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst;
        parsed.orderMatters = parsed.provenOrder == DateOrder::Unknown && date.day != date.month;
        if ((parsed.orderMatters ? m_rules.order : parsed.provenOrder) == DateOrder::MonthFirst)
            std::swap(date.day, date.month);
    }
    const auto wallClock = date.wallClock();
    if (!wallClock)
        return {.fault = Fault::NoSuchDate, .form = parsed.form};
    if (m_rules.order == DateOrder::Unknown && parsed.orderMatters)
        return failing(Fault::DayOrMonth);
    if (m_rules.order != DateOrder::Unknown && parsed.provenOrder != DateOrder::Unknown &&
        parsed.provenOrder != m_rules.order)
        return failing(Fault::OtherOrder);
    if (date.millisAreShort)
        return failing(Fault::ShortMillis);

    parsed.time = *wallClock - date.offsetSeconds.value_or(0) * kSecond;
    if (date.offsetSeconds)
        return parsed;
    const auto local = m_zones.offsetAt(*wallClock, date.zone);
    if (!local)
        return failing(Fault::UnknownZone);
    parsed.time -= local->offset;
    parsed.form = local->isChanging ? Form::ChangingDate : parsed.form;
    return parsed;
}

QString TimeParser::explain(std::string_view text, Fault fault) const {
    const QString shown = excerpt(text);
    switch (fault) {
    case Fault::NoSuchDate:
        return Tr::tr("“%1” is not a date that exists in the calendar. Correct it, or give its pattern with %2.")
            .arg(shown, optionName(Option::TimeFormat));
    case Fault::OutOfRange:
        return Tr::tr("The time “%1” exceeds the limit of ±2^62 ms. Correct it, or set %2.")
            .arg(shown, optionName(Option::Unit));
    case Fault::Rounded:
        return Tr::
            tr("A spreadsheet has rounded the time “%1”. Format the column as a number with no decimals and export it again.")
                .arg(shown);
    case Fault::DayOrMonth:
        return Tr::tr("It is not clear whether “%1” has the day or the month first. Set %4 to \"%2\" or \"%3\".")
            .arg(shown, patternFor(text, {"dd", "MM", "y"}), patternFor(text, {"MM", "dd", "y"}),
                 optionName(Option::TimeFormat));
    case Fault::OtherOrder:
        return Tr::tr(
                   "“%1” has the day and the month in another order than the dates before it. Correct it, or give %2.")
            .arg(shown, optionName(Option::TimeFormat));
    case Fault::ShortMillis:
        return Tr::
            tr("It is not clear whether “%1” ends in milliseconds or hundredths of a second. Set %2 to a pattern that ends in :SSS or :SS.")
                .arg(shown, optionName(Option::TimeFormat));
    case Fault::UnknownZone:
        return Tr::tr("The zone in “%1” is not known or has several meanings. Name it with %2.")
            .arg(shown, optionName(Option::Zone));
    default: break;
    }
    if (text.empty())
        return Tr::tr("The time is missing. Fill it in.");
    static const QRegularExpression timeOfDay(QStringLiteral(R"(^\d\d?:\d\d)"));
    if (m_rules.pattern.isEmpty() && timeOfDay.match(shown).hasMatch())
        return Tr::
            tr("“%1” has no date. Set %2 to the columns that make up the time, as in Month+Day+Time, and give their pattern with %3.")
                .arg(shown, optionName(Option::EventTime), optionName(Option::TimeFormat));
    if (!m_rules.pattern.isEmpty())
        return Tr::tr("“%1” does not fit the pattern %2. Correct it or %3.")
            .arg(shown, m_rules.pattern, optionName(Option::TimeFormat));
    return Tr::tr("“%1” is not a time. Write one like 15, 1500ms or 2024-05-01T10:00:00Z, or give its pattern with %2.")
        .arg(shown, optionName(Option::TimeFormat));
}

} // namespace wmlab
