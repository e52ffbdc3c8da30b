#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wmlab {

/// Where a column's text is in a row.
struct CellPath {
    /// The cell; 0 in JSON, where the row is one.
    std::size_t cell = 0;
    /// Down into the JSON that the cell holds, and through strings that hold more. In a list a step is an index.
    std::vector<std::string> path;

    auto operator<=>(const CellPath&) const = default;
};

/// How the columns of one time or key go together.
enum class JoinRule {
    Space,
    /// Log4j's milliseconds, where commas also separate the cells.
    Comma,
    /// The parts of a key, any of which may be empty.
    List,
    /// Whole seconds, and then their fraction as a count.
    Micros,
    Nanos
};

/// The column of a role. A time or a key may be joined from several.
struct Field {
    CellPath place;
    std::vector<CellPath> more;
    JoinRule joinRule = JoinRule::Space;
};

/// Adds the next part of a time to `time`, which becomes empty if a part that it needs is.
void joinPart(std::string& time, std::string_view part, JoinRule joinRule);

/// Whether a date that ends in whole seconds and the number after it could be one, as in `10:00:00,123`.
bool mayBeMillis(std::string_view date, std::string_view number);

/// Whether the text has the shape `20240516`.
bool isCompactDate(std::string_view text);

/// A date without the midnight that a spreadsheet may write after it.
std::string_view withoutMidnight(std::string_view date);

} // namespace wmlab
