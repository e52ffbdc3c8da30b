#pragma once

#include "core/io/recording/format.h"
#include "core/io/recording/json_frames.h"
#include "core/io/recording/splitter.h"

#include <functional>
#include <memory>
#include <optional>

namespace wmlab {

/// Where a column's text is in a row.
struct Field {
    /// The cell; 0 in JSON, where the row is one.
    std::size_t cell = 0;
    /// Down into the JSON that the cell holds, and through strings that hold more.
    std::vector<std::string> path;
    /// More than 1 where a time is written over several cells, as a date and a time of day.
    std::size_t span = 1;
    /// The cell and path of a date's time of day, where that stands elsewhere in the row.
    std::optional<std::pair<std::size_t, std::vector<std::string>>> clock;

    auto operator<=>(const Field&) const = default;
};

/// Steps through the rows of any layout but a scenario. Each thread needs its own.
class RowScanner {
public:
    enum class Fault {
        None,
        Undecodable,
        TextAfterQuote,
        BrokenJson,
        NotAnObject,
        NotAConsoleLine,
        OpenQuote,
        CutOffJson,
        TooDeep,
        TooLong
    };

    explicit RowScanner(const Format& format);
    ~RowScanner();
    Q_DISABLE_COPY_MOVE(RowScanner)

    /// The length of the whole rows at the start of `text`. It may be called from any thread.
    std::size_t wholeRows(std::string_view text) const;

    /// Borrows `rows`, which must start where a row does.
    void start(std::string_view rows);
    /// Moves to the next row that is not empty. What it gives holds until the next call.
    bool next();

    std::string_view text() const { return m_text; }
    /// The lines before this row; after the last row, all lines.
    std::size_t linesBefore() const { return m_line; }
    Fault fault() const { return m_fault; }
    /// Whether the fault may have swallowed other rows or is past a limit, so that it cannot be passed over.
    bool isFatal() const { return m_fatal; }
    QString problem() const;
    /// The last bracket passed of an array around the rows.
    JsonFrame::Bracket lastBracket() const { return m_bracket; }

    std::span<const std::string_view> cells() const { return m_cells; }
    /// Empty for what is missing or null. The result may lie in `scratch`.
    std::string_view value(const Field& field, std::string& scratch) {
        if (field.path.empty() && field.span == 1 && !field.clock)
            return field.cell < m_cells.size() ? m_cells[field.cell] : std::string_view();
        return composedValue(field, scratch);
    }
    /// Calls `visit` with each value in the row's JSON, and in JSON that its cells and strings hold.
    void visitJson(const std::function<void(const Field&, std::string_view)>& visit);

private:
    struct Json;

    bool takeDelimited();
    bool takeLine();
    bool takeJsonValue();
    void splitConsoleLine();
    std::string_view valueAt(std::size_t cell, const std::vector<std::string>& path, std::string& scratch);
    void parseJsonRow();
    void fail(Fault fault, bool fatal = false);
    std::string_view composedValue(const Field& field, std::string& scratch);

    Format m_format;
    Splitter m_splitter;
    std::unique_ptr<Json> m_json;
    std::vector<std::string_view> m_labels;
    std::vector<std::string_view> m_consoleCells;

    std::string_view m_rest;
    bool m_allUtf8 = true;
    bool m_lastLineIsOpen = false;
    JsonFrame::Bracket m_bracket = JsonFrame::Bracket::None;
    std::size_t m_line = 0;
    std::size_t m_nextLine = 0;
    std::string_view m_text;
    std::span<const std::string_view> m_cells;
    Fault m_fault = Fault::None;
    bool m_fatal = false;
};

/// The cause and the remedy for a row past the limit on lines.
QString lineTooLong();

} // namespace wmlab
