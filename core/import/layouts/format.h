#pragma once

#include <QString>
#include <QStringList>

#include <string>
#include <string_view>
#include <vector>

namespace wmlab {

struct ReadOptions;

/// Columns after these are passed over.
inline constexpr std::size_t kMostColumns = 4096;

enum class Layout {
    Scenario,
    TypedLines,
    Delimited,
    AccessLog,
    Tuples,
    KeyedJson,
    ConsoleConsumer,
    JsonLines,
    JsonObjects,
    JsonArray
};

/// How a text is cut into rows and cells.
struct Format {
    Layout layout = Layout::TypedLines;
    /// " " for runs of spaces.
    std::string delimiter = " ";
    /// From the header, or those that the layout fixes. Empty if the columns have only numbers.
    QStringList names;
    /// The header as written, and its line; 0 if there is none.
    std::string header;
    std::size_t headerLine = 0;
    /// Whether lines of text above the header were passed over.
    bool hasTitle = false;
    /// What lies before the rows.
    std::size_t bodyOffset = 0;
    std::size_t linesBeforeBody = 0;

    bool isJson() const { return layout >= Layout::JsonLines; }
};

/// Decides from the start of a text, which ends at a line's end if it can. What fits nothing is typed lines.
/// Throws InputError for what is not text, and for a bad zone or pattern.
Format detectFormat(std::string_view head, const ReadOptions& options);

/// The separator that the user gave, in which `\t` is a tab. Throws InputError if it cannot be one.
std::string separatorOf(const ReadOptions& options);

/// The best reading of `head` as delimited text, and how many of its rows then hold a time or a number.
std::pair<Format, std::size_t> detectDelimited(std::string_view head, const ReadOptions& options);

/// Whether a line that no rows follow yet may turn out to be a header.
bool mayBeHeader(std::string_view line, const ReadOptions& options);

/// Whether a line starts as the row of totals under a table does.
bool startsWithTotal(std::string_view line);

/// Comments, the fences around pasted text, and the remarks that Kafka's tools print among their records.
bool isRemark(std::string_view line);

} // namespace wmlab
