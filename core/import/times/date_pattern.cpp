#include "core/import/times/date_pattern.h"

#include "core/import/times/date_scanner.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

struct PatternScanner : DateScanner {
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

DatePattern::DatePattern(const QString& pattern) {
    const auto refuse = [](const QString& cause) {
        return InputError(
            Option::TimeFormat,
            Tr::tr(
                "%1 Use a Java date pattern, such as yyyy-MM-dd'T'HH:mm:ss.SSSXXX, and put other letters in single quotes.")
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
        } else if (quoted || !text::isLetter(c)) {
            i += c == '\'' ? 1 : 0;
            if (m_parts.empty() || m_parts.back().letter != 0)
                m_parts.emplace_back();
            m_parts.back().literal += text::toLower(c);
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
    // Refuse the usual typing mistakes, which would put every date in January with no error.
    const auto uses = [this](char letter) { return std::ranges::count(m_parts, letter, &Part::letter); };
    if (uses('D') > 0 && uses('M') > 0 && uses('[') == 0)
        throw refuse(Tr::tr("“DD” is the day of the year; the day of the month is “dd”."));
    if ((uses('d') > 0 && uses('m') > 0 && uses('M') + uses('L') == 0 && uses('y') + uses('Y') + uses('u') > 0) ||
        (uses('M') > 1 && uses('m') == 0 && uses('[') == 0))
        throw refuse(Tr::tr("“MM” is the month, and “mm” the minute."));
    m_parts.insert(m_parts.end(), static_cast<std::size_t>(depth), {']'});
}

std::optional<DateFields> DatePattern::parse(std::string_view text) const {
    PatternScanner scanner{{text}};
    std::vector<PatternScanner> sections;
    for (auto part = m_parts.begin(); part != m_parts.end(); ++part) {
        if (part->letter == '[') {
            sections.push_back(scanner);
        } else if (part->letter == ']') {
            sections.pop_back();
        } else {
            const bool afterColon = part != m_parts.begin() && part[-1].literal == ":";
            const bool fits = part->letter == 0
                                  ? scanner.literal(part->literal)
                                  : scanner.patternField(part->letter, part->count, part->fixed, afterColon);
            if (fits)
                continue;
            // Undo the optional section that this part is in, and go on after it.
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
