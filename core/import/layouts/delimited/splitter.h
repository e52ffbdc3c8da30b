#pragma once

#include "core/import/layouts/format.h"

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wmlab {

/// Splits delimited text into cells, by RFC 4180 with padding allowed around a cell.
///
/// The delimiter " " stands for any run of spaces, as in logs: there a row is one line, a backslash escapes a quote,
/// square brackets hold a cell together, and a date stays with its time of day.
class Splitter {
public:
    enum class Fault { None, OpenQuote, TextAfterQuote };

    explicit Splitter(std::string delimiter) : m_delimiter(std::move(delimiter)), m_atSpaces(m_delimiter == " ") {}

    /// Splits the first row and removes it, with its line feed, from `text`.
    void takeRow(std::string_view& text);
    /// They hold until the next row, and no longer than its text.
    std::span<const std::string_view> cells() const { return {m_cells.data(), m_count}; }
    Fault fault() const { return m_fault; }
    /// Line feeds inside the row's quotes.
    std::size_t innerLines() const { return m_innerLines; }

    /// The length of the whole rows at the start of `text`, found without splitting them.
    std::size_t wholeRows(std::string_view text) const;

private:
    void add(std::string_view cell);
    bool isPadding(char c) const {
        return (c == ' ' || c == '\t') && c != m_delimiter.front() && c != m_delimiter.back();
    }
    const char* cellEnd(const char* from, const char* end) const;
    const char* takeQuoted(const char* quote, const char* end);
    void splitAtSpaces(std::string_view line);

    std::string m_delimiter;
    bool m_atSpaces;
    std::vector<std::string_view> m_cells = std::vector<std::string_view>(16);
    std::size_t m_count = 0;
    // A deque, because cells point into its strings while it grows.
    std::deque<std::string> m_unescaped;
    std::size_t m_unescapedCount = 0;
    std::size_t m_innerLines = 0;
    Fault m_fault = Fault::None;
};

} // namespace wmlab
