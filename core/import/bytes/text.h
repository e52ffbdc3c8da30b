#pragma once

#include <QStringList>

#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

/// Small operations on UTF-8 text that allocate nothing on the path that every row takes.
namespace wmlab::text {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isLetter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}
constexpr bool isAscii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}
constexpr char toLower(char c) {
    return isLetter(c) ? static_cast<char>(c | 0x20) : c;
}

/// The bytes of the space that `text` starts with, or 0. No-break and full-width spaces and byte-order marks count.
std::size_t leadingSpace(std::string_view text);
std::string_view afterSpace(std::string_view text);
std::string_view trimmedSlowly(std::string_view text);

inline std::string_view trimmed(std::string_view text) {
    const auto isPlain = [](char c) { return c > ' ' && isAscii(c); };
    return text.empty() || (isPlain(text.front()) && isPlain(text.back())) ? text : trimmedSlowly(text);
}

/// `lower` is in lower case.
bool equalsIgnoringCase(std::string_view text, std::string_view lower);
/// Removes the first line from `text` and returns it without its line feed.
std::string_view takeLine(std::string_view& text);
/// Full-width digits, letters and punctuation, as an input method types them, become ASCII.
std::string toHalfWidth(std::string_view text);
bool isUtf8(std::string_view text);
/// Writes each byte that is not UTF-8 as kBadByte and two hexadecimal digits, so that binary keys stay distinct.
std::string withBadBytesEscaped(std::string_view bytes);
inline constexpr std::string_view kBadByte = "\uFFFD";

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
/// The start of `text`, short enough for a message and on one line.
QString excerpt(std::string_view text);
/// Names in quotes for a message, with the rest left out if they are many.
QString quotedList(const QStringList& names);

/// Reads up to 19 digits, eight at a time. Returns false if any byte is not one.
inline bool readDigits(std::string_view digits, std::uint64_t& number) {
    const auto eightAt = [](const char* first, unsigned unwanted, std::uint64_t& value) {
        constexpr std::uint64_t kZeros = 0x3030303030303030;
        std::uint64_t word = 0;
        std::memcpy(&word, first, sizeof word);
        const std::uint64_t wrong = ((word + 0x4646464646464646) | (word - kZeros)) & 0x8080808080808080;
        word = word >> 8 * unwanted << 8 * unwanted;
        word = (word & 0x0F0F0F0F0F0F0F0F) * (10 * 0x100 + 1) >> 8;
        word = (word & 0x00FF00FF00FF00FF) * (100 * 0x10000 + 1) >> 16;
        value += (word & 0x0000FFFF0000FFFF) * (10'000 * 0x100000000 + 1) >> 32;
        return wrong == 0;
    };
    number = 0;
    if (digits.size() < 8 || std::endian::native != std::endian::little) {
        for (const char c : digits) {
            if (!isDigit(c))
                return false;
            number = number * 10 + static_cast<std::uint64_t>(c - '0');
        }
        return true;
    }
    static constexpr std::uint64_t kPowers[] = {1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
    bool good = eightAt(digits.data(), 0, number);
    // The last word overlaps the one before it.
    for (std::size_t done = 8; done < digits.size(); done += 8) {
        const std::size_t count = std::min<std::size_t>(8, digits.size() - done);
        number *= kPowers[count];
        good = eightAt(digits.data() + done + count - 8, static_cast<unsigned>(8 - count), number) && good;
    }
    return good;
}

enum class DecimalMark { Unknown, Point, Comma };

/// The mark that a number proves by its own shape: `1,5` and `1.234,5` do, `1,234` does not.
DecimalMark decimalMarkOf(std::string_view number);
/// A finite number, with a decimal point or comma and perhaps grouped digits. `mark` decides `1,234` and `1.234`;
/// where it is unknown the first is no number and the second has a decimal point.
std::optional<double> parseNumber(std::string_view number, DecimalMark mark = DecimalMark::Unknown);

/// The quick part of parseNumber, for short numbers with no sign. Returns false for anything else.
inline bool readPlainNumber(std::string_view number, DecimalMark mark, double& value) {
    // Up to 15 digits and their power of ten are exact doubles, so one division rounds correctly.
    if (number.empty() || number.size() > 15)
        return false;
    std::int64_t digits = 0;
    std::size_t i = 0;
    for (; i < number.size() && isDigit(number[i]); ++i)
        digits = digits * 10 + (number[i] - '0');
    value = static_cast<double>(digits);
    if (i == number.size() || i == 0 || number[i] != (mark == DecimalMark::Comma ? ',' : '.'))
        return i == number.size();
    std::int64_t scale = 1;
    for (++i; i < number.size() && isDigit(number[i]); ++i, scale *= 10)
        digits = digits * 10 + (number[i] - '0');
    value = static_cast<double>(digits) / static_cast<double>(scale);
    return i == number.size();
}

/// The number without the marks that group its digits in threes, and with a decimal point. Empty if it is not one.
std::string withoutDigitGroups(std::string_view number, DecimalMark mark);

} // namespace wmlab::text
