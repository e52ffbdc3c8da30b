#include "core/import/layouts/delimited/splitter.h"

#include "core/import/bytes/text.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace wmlab {
namespace {

using namespace text;
constexpr std::size_t kNotFound = std::string_view::npos;

/// The first `wanted` or line feed, looking at eight bytes a step.
inline const char* findEither(const char* from, const char* end, char wanted) {
    constexpr std::uint64_t kOnes = 0x0101010101010101;
    for (; std::endian::native == std::endian::little && end - from >= 8; from += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, from, 8);
        const std::uint64_t a = word ^ (kOnes * static_cast<unsigned char>(wanted));
        const std::uint64_t b = word ^ (kOnes * '\n');
        if (const std::uint64_t hits = (((a - kOnes) & ~a) | ((b - kOnes) & ~b)) & (kOnes << 7))
            return from + std::countr_zero(hits) / 8;
    }
    while (from != end && *from != wanted && *from != '\n')
        ++from;
    return from;
}

/// The quote that closes the one at `open`, skipping doubled ones.
std::size_t closingQuote(std::string_view text, std::size_t open) {
    std::size_t at = text.find('"', open + 1);
    while (at != kNotFound && at + 1 < text.size() && text[at + 1] == '"')
        at = text.find('"', at + 2);
    return at;
}

std::size_t wordEnd(std::string_view line, std::size_t from) {
    while (from < line.size() && line[from] != ' ' && line[from] != '\t' &&
           (isAscii(line[from]) || leadingSpace(line.substr(from)) == 0))
        ++from;
    return from;
}

bool isDateWord(std::string_view word) {
    return word.size() >= 6 && isDigit(word[0]) && word.find(':') == kNotFound &&
           (word.ends_with("日") ||
            std::ranges::count_if(word, [](char c) { return c == '-' || c == '/' || c == '.'; }) == 2);
}

/// Where a date that ends at `end` ends with its time of day, AM or PM and offset.
std::size_t withTimeOfDay(std::string_view line, std::size_t end) {
    const auto next = [&] { return end < line.size() ? line.substr(end + 1, wordEnd(line, end + 1) - end - 1) : ""; };
    std::string_view word = next();
    if (word.size() < 4 || !isDigit(word[0]) || (word[1] != ':' && word[2] != ':'))
        return end;
    do {
        end += word.size() + 1;
        word = next();
    } while (equalsIgnoringCase(word, "am") || equalsIgnoringCase(word, "pm") || word == "UTC" || word == "GMT" ||
             word == "Z" || (word.size() == 6 && (word[0] == '+' || word[0] == '-') && word[3] == ':') ||
             (word.size() == 5 && (word[0] == '+' || word.starts_with("-0")) && isDigit(word[2])));
    return end;
}

} // namespace

inline void Splitter::add(std::string_view cell) {
    if (m_count == m_cells.size()) [[unlikely]] {
        if (m_count == kMostColumns)
            return;
        m_cells.resize(2 * m_count);
    }
    m_cells[m_count++] = cell;
}

inline const char* Splitter::cellEnd(const char* from, const char* end) const {
    from = findEither(from, end, m_delimiter[0]);
    while (m_delimiter.size() > 1 && from != end && *from != '\n' &&
           !std::string_view(from, end).starts_with(m_delimiter))
        from = findEither(from + 1, end, m_delimiter[0]);
    return from;
}

void Splitter::takeRow(std::string_view& text) {
    m_count = m_unescapedCount = m_innerLines = 0;
    m_fault = Fault::None;
    if (m_atSpaces) {
        splitAtSpaces(trimmed(takeLine(text)));
        return;
    }
    const char* at = text.data();
    const char* const end = at + text.size();
    while (true) {
        while (at != end && isPadding(*at))
            ++at;
        if (at != end && *at == '"') {
            at = takeQuoted(at, end);
        } else {
            const char* const start = at;
            at = cellEnd(at, end);
            add(trimmed({start, at}));
        }
        if (at == end || *at == '\n')
            break;
        at += m_delimiter.size();
    }
    text = {at == end ? end : at + 1, end};
}

const char* Splitter::takeQuoted(const char* quote, const char* end) {
    const std::size_t close = closingQuote({quote, end}, 0);
    if (close == kNotFound) {
        m_fault = Fault::OpenQuote;
        return end;
    }
    std::string_view cell(quote + 1, close - 1);
    if (findEither(quote + 1, quote + close, '"') != quote + close) {
        m_innerLines += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
        if (m_count < kMostColumns) {
            std::string& plain =
                m_unescapedCount < m_unescaped.size() ? m_unescaped[m_unescapedCount] : m_unescaped.emplace_back();
            ++m_unescapedCount;
            plain.clear();
            for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1)
                plain += cell[i];
            cell = plain;
        }
    }
    add(cell);
    const char* const stop = cellEnd(quote + close + 1, end);
    if (!trimmed({quote + close + 1, stop}).empty())
        m_fault = Fault::TextAfterQuote;
    return stop;
}

void Splitter::splitAtSpaces(std::string_view line) {
    // After one bracket with no closing one, stop searching: no later bracket has one either.
    bool brackets = true;
    while (!line.empty()) {
        std::size_t end = 0;
        if (line[0] == '"') {
            for (end = 1; end < line.size() && (line[end] != '"' || line.substr(end).starts_with("\"\""));)
                end += line[end] == '\\' || line[end] == '"' ? 2 : 1;
            if (end >= line.size()) {
                m_fault = Fault::OpenQuote;
                add(line.substr(1));
                return;
            }
            add(line.substr(1, end - 1));
            end = wordEnd(line, end);
        } else {
            const std::size_t close = line[0] == '[' && brackets ? line.find(']') : 0;
            brackets = brackets && close != kNotFound;
            end = wordEnd(line, close == kNotFound ? 0 : close);
            if (isDateWord(line.substr(0, end)))
                end = withTimeOfDay(line, end);
            add(line.substr(0, end));
        }
        line = afterSpace(line.substr(end));
    }
}

std::size_t Splitter::wholeRows(std::string_view text) const {
    std::size_t whole = 0;
    for (std::size_t from = 0;;) {
        const std::size_t quote = m_atSpaces ? kNotFound : text.find('"', from);
        std::string_view before = text.substr(0, quote);
        if (const std::size_t feed = before.substr(from).rfind('\n'); feed != kNotFound)
            whole = from + feed + 1;
        if (quote == kNotFound)
            return whole;
        while (!before.empty() && isPadding(before.back()))
            before.remove_suffix(1);
        const bool opens = before.empty() || before.back() == '\n' || before.ends_with(m_delimiter);
        const std::size_t last = opens ? closingQuote(text, quote) : quote;
        if (last == kNotFound)
            return whole;
        from = last + 1;
    }
}

} // namespace wmlab
