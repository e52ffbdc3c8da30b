#pragma once

#include <QString>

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
std::string_view trimmedSlowly(std::string_view text);

inline std::string_view trimmed(std::string_view text) {
    const auto isPlain = [](char c) { return c > ' ' && isAscii(c); };
    return text.empty() || (isPlain(text.front()) && isPlain(text.back())) ? text : trimmedSlowly(text);
}

/// `lower` is in lower case.
bool equalsIgnoringCase(std::string_view text, std::string_view lower);
/// Removes the first line from `text` and returns it without its line feed.
std::string_view takeLine(std::string_view& text);
/// Full-width digits, letters and signs, as an input method types them, become ASCII.
std::string narrowed(std::string_view text);
bool isUtf8(std::string_view text);

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
/// The start of `text`, short enough for a message and on one line.
QString excerpt(std::string_view text);
/// "line 12"
QString linePlace(std::size_t line);

enum class DecimalMark { Unknown, Point, Comma };

/// The mark that a number proves by its own shape: `1,5` and `1.234,5` do, `1,234` does not.
DecimalMark decimalMarkOf(std::string_view number);
/// A finite number, with a decimal point or comma and perhaps grouped digits. `mark` settles `1,234` and `1.234`;
/// where it is unknown the first is no number and the second has a decimal point.
std::optional<double> parseNumber(std::string_view number, DecimalMark mark = DecimalMark::Unknown);
/// The number without the signs that group its digits in threes, and with a decimal point. Empty if it is not one.
std::string ungrouped(std::string_view number, DecimalMark mark);

} // namespace wmlab::text
