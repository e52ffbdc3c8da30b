#pragma once

#include "core/io/recording/row_scanner.h"

namespace wmlab {

/// The first rows of a recording as a table of text, from which its columns are chosen.
struct Survey {
    struct Column {
        /// Its name or dotted path, or else its number from 1.
        QString name;
        Field field;
        /// One for each row.
        std::vector<std::string> values;
    };

    /// The cells first, then what lies inside JSON.
    std::vector<Column> columns;
    /// The lines of the rows that could be split.
    std::vector<std::size_t> lines;
    /// The commonest number of cells.
    std::size_t width = 0;
    /// The first row that could not be split; 0 if there is none.
    std::size_t badLine = 0;
    QString problem;

    /// By a name, a name in another case, or a number from 1.
    const Column* find(const QString& name) const;
    /// What finds the column: its name, or its number where an earlier one has that name.
    QString choiceOf(const Column& column) const;
    /// A column with just this name.
    const Column* named(const char* name) const;
};

/// `body` starts after the header. If `isWhole` is false its last row may be cut off, and is left out.
Survey surveyOf(const Format& format, std::string_view body, bool isWhole);

} // namespace wmlab
