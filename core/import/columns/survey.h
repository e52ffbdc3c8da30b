#pragma once

#include "core/import/layouts/row_scanner.h"
#include "core/text/input_error.h"

namespace wmlab {

struct ColumnChoice;

/// What exports write where a value is missing.
bool meansMissing(std::string_view cell);

/// The first rows of a recording as a table of text, from which its columns are chosen.
struct Survey {
    using Values = std::vector<std::string>;

    struct Column {
        /// Its name or dotted path, or else its number from 1.
        QString name;
        CellPath place;
        /// One for each row.
        Values values;
        /// It is one element of a list, and so has a role only if it is named for it.
        bool inList = false;

        /// Inside JSON, the last step of its path.
        QString lastName() const { return place.path.empty() ? name : QString::fromStdString(place.path.back()); }
        bool isEmpty() const { return std::ranges::all_of(values, meansMissing); }
    };

    /// The cells first, then what lies inside JSON, and last what lies in its lists.
    std::vector<Column> columns;
    /// The lines of the rows that could be split.
    std::vector<std::size_t> lines;
    /// The commonest number of cells.
    std::size_t width = 0;
    /// The error of the first row that could not be split.
    std::optional<InputError> badRow;

    /// By a name, a name in another case, a number from 1, or the path alone into the JSON of the last cell.
    const Column* find(const QString& name) const;
    /// What to give find() for this column: its name, or its number if an earlier column has that name.
    QString choiceOf(const Column& column) const;
    /// The column with this whole name, in any case. Null if there is none.
    const Column* named(const char* name) const;
};

/// `body` starts after the header. If `isWhole` is false its last row may be cut off, and is left out.
/// A list shows its first element, and any whose index is in a `given` path.
Survey surveyOf(const Format& format, std::string_view body, bool isWhole, const ColumnChoice& given);

} // namespace wmlab
