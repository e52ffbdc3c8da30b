#include "core/import/bytes/text.h"
#include "core/import/columns/column_names.h"
#include "core/import/layouts/delimited/splitter.h"
#include "core/import/layouts/detect.h"
#include "core/import/layouts/typed/typed_syntax.h"

#include <map>

namespace wmlab {
namespace {

using namespace text;

constexpr auto kDelimiters = std::to_array<std::string_view>({"\t", ";", "|", ",", "，", " "});
constexpr std::size_t kSampleRows = 100;
/// The most lines to look at. It counts empty ones, since a spreadsheet can write this many.
constexpr std::size_t kMostSampleLines = std::size_t{1} << 20;

/// The delimiters worth trying. Those that the text lacks all give the same result, so only the first is tried.
std::vector<std::string_view> delimitersFor(std::string_view text) {
    std::vector<std::string_view> delimiters;
    bool hasAbsent = false;
    for (const std::string_view delimiter : kDelimiters) {
        const bool isAbsent = delimiter != " " && text.find(delimiter) == std::string_view::npos;
        if (!isAbsent || !hasAbsent)
            delimiters.push_back(delimiter);
        hasAbsent = hasAbsent || isAbsent;
    }
    return delimiters;
}

/// The columns that flags name, whole and by the parts between `+`.
QStringList givenNames(const ColumnChoice& columns) {
    QStringList names;
    for (const Role role : kRoles) {
        if (const QString& given = choiceFor(columns, role); !given.isEmpty())
            names << given << given.split(u'+', Qt::SkipEmptyParts);
    }
    names.removeAll(kNoColumn);
    return names;
}

enum class CellKind { Empty, Text, Number, Time };

struct SampleRow {
    std::string_view text;
    std::size_t line = 0;
    /// Where the next row starts.
    std::size_t endOffset = 0;
    std::size_t endLine = 0;
    bool isComment = false;
    /// Without the empty ones at the end.
    std::vector<std::string> cells;
    std::vector<CellKind> kinds;
    /// Empty cells included.
    std::size_t width = 0;

    CellKind kindAt(std::size_t column) const { return column < kinds.size() ? kinds[column] : CellKind::Empty; }
    bool holds(CellKind kind) const { return std::ranges::find(kinds, kind) != kinds.end(); }
    bool isAllText() const { return !holds(CellKind::Number) && !holds(CellKind::Time); }
};

/// The head of a text as one delimiter splits it.
class DelimitedSample {
public:
    DelimitedSample(std::string_view head, std::string_view delimiter, const ReadOptions& options, TimeParser& times)
        : m_delimiter(delimiter), m_givenNames(givenNames(options.columns)) {
        split(head, times);
        findTimeColumn();
        m_header = namedHeader();
        m_headerHasKnownNames = m_header != nullptr;
        if (!m_headerHasKnownNames)
            m_header = otherHeader();
    }
    Q_DISABLE_COPY_MOVE(DelimitedSample)

    std::size_t dataRows() const { return m_dataRows; }

    /// The likelier delimiter has the greater score. Its parts are in the order of their importance.
    auto score() const {
        const std::size_t width = m_typical != nullptr ? m_typical->cells.size() : 0;
        const bool headerFits = m_header != nullptr && m_header->width >= width;
        // In Log4j's "10:00:00,123" the comma belongs to the time, so the delimiter that keeps the longer date wins.
        const bool isDate = m_timeKind == CellKind::Time && width > 1 && !parseNumber(m_typical->cells[m_timeColumn]);
        const std::size_t dateLength = isDate && m_header == nullptr ? m_typical->cells[m_timeColumn].size() : 0;
        const bool hasManyDataRows = m_dataRows > 0 && 3 * m_dataRows >= m_rows.size();
        const bool splitsKnownNames = m_headerHasKnownNames && m_header->cells.size() > 1;
        return std::tuple(hasManyDataRows, splitsKnownNames, m_headerHasKnownNames && headerFits, m_dataRows > 0,
                          m_timeKind == CellKind::Time, headerFits, width > 1, dateLength);
    }

    Format format() const {
        Format format{.layout = Layout::Delimited, .delimiter = std::string(m_delimiter)};
        if (m_header == nullptr) {
            if (m_delimiter == " " && m_timeColumn == 3 && m_timeKind == CellKind::Time &&
                m_typical->cells.size() >= 6 && m_typical->cells[3].starts_with('[')) {
                format.layout = Layout::AccessLog;
                format.names = {"host", "ident", "user", "time", "request", "status", "bytes", "referer", "agent"};
            }
            return format;
        }
        for (const std::string& cell : m_header->cells) {
            // Splitting at spaces keeps a date and its time of day in one cell, so the headings "date time" name one
            // column.
            if (m_delimiter == " " && equalsIgnoringCase(cell, "time") &&
                format.names.size() == qsizetype(m_timeColumn) + 1 &&
                format.names.back().compare(QLatin1String("date"), Qt::CaseInsensitive) == 0)
                format.names.removeLast();
            format.names << toQString(trimmed(cell)).normalized(QString::NormalizationForm_C);
        }
        format.names.resize(format.names.size() + qsizetype(m_header->width - m_header->cells.size()));
        format.header = m_header->text;
        format.headerLine = m_header->line + 1;
        format.hasTitle = std::any_of(m_rows.data(), m_header, [](const SampleRow& row) { return !row.isComment; });
        format.bodyOffset = m_header->endOffset;
        format.linesBeforeBody = m_header->endLine;
        return format;
    }

    /// How many of the row's cells are usual names, or names that the user gave.
    int namesIn(const SampleRow& row) const {
        return static_cast<int>(std::ranges::count_if(row.cells, [this](const std::string& cell) {
            const QString name = toQString(trimmed(std::string_view(cell).substr(0, 200)));
            return (name.size() > 1 && isKnownColumnName(name)) ||
                   (m_givenNames.contains(name, Qt::CaseInsensitive) && !parseNumber(cell));
        }));
    }

    const std::vector<SampleRow>& rows() const { return m_rows; }

private:
    void split(std::string_view head, TimeParser& times) {
        Splitter splitter{std::string(m_delimiter)};
        std::string_view rest = head;
        for (std::size_t line = 0; !rest.empty() && m_rows.size() < kSampleRows && line < kMostSampleLines;) {
            const std::string_view start = rest;
            SampleRow row{.line = line, .isComment = rest.starts_with('#') || rest.starts_with("//")};
            if (row.isComment && !rest.substr(1).starts_with(m_delimiter == " " ? "\n" : m_delimiter))
                rest.remove_prefix(rest.starts_with("#Fields:") ? 8 : 1);
            splitter.takeRow(rest);
            if (splitter.fault() == Splitter::Fault::OpenQuote) {
                rest = start;
                takeLine(rest);
            }
            line += 1 + (splitter.fault() == Splitter::Fault::OpenQuote ? 0 : splitter.innerLines());
            row.text = trimmed(start.substr(0, start.size() - rest.size()));
            row.endOffset = head.size() - rest.size();
            row.endLine = line;
            auto cells = splitter.cells();
            row.width = cells.size();
            while (!cells.empty() && cells.back().empty())
                cells = cells.first(cells.size() - 1);
            for (const std::string_view cell : cells) {
                row.cells.emplace_back(cell);
                row.kinds.push_back(kindOf(trimmed(cell), times));
            }
            // Only the comment right above the rows can be their header.
            if (!m_rows.empty() && m_rows.back().isComment && row.isComment && m_rows.back().isAllText() &&
                namesIn(m_rows.back()) < 2)
                m_rows.pop_back();
            if (!cells.empty() || splitter.fault() != Splitter::Fault::None)
                m_rows.push_back(std::move(row));
        }
    }

    static CellKind kindOf(std::string_view cell, TimeParser& times) {
        if (cell.empty())
            return CellKind::Empty;
        if (const ParsedTime time = times.parse(cell); time.looksLikeTime())
            return time.isDate() || time.form == ParsedTime::Form::Epoch ? CellKind::Time : CellKind::Number;
        // A time in a form that is not known, or one inside JSON, still marks a row of data.
        const bool isData = cell[0] == '{' || (isDigit(cell[0]) && std::ranges::count_if(cell, isDigit) >= 4 &&
                                               cell.find_first_of(",;|\t") == std::string_view::npos);
        return isData ? CellKind::Number : CellKind::Text;
    }

    void findTimeColumn() {
        for (const CellKind kind : {CellKind::Time, CellKind::Number}) {
            std::map<std::size_t, std::size_t> counts;
            for (const SampleRow& row : m_rows) {
                for (std::size_t column = 0; column < row.kinds.size(); ++column)
                    counts[column] += row.kinds[column] >= kind && !row.isComment ? 1 : 0;
            }
            const auto best = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
            if (best != counts.end() && best->second > (m_timeKind == CellKind::Time ? 2 * m_dataRows : 0)) {
                m_timeKind = kind;
                std::tie(m_timeColumn, m_dataRows) = *best;
            }
        }
        std::size_t seen = 0;
        for (const SampleRow& row : m_rows) {
            if (!isData(row) || seen > m_dataRows / 2)
                continue;
            m_typical = &row;
            ++seen;
        }
    }

    bool isData(const SampleRow& row) const {
        return m_dataRows > 0 && !row.isComment && row.kindAt(m_timeColumn) >= m_timeKind;
    }

    /// The row above the data that has the most known column names.
    const SampleRow* namedHeader() const {
        const SampleRow* best = nullptr;
        std::pair<int, bool> bestNames(0, true);
        for (const SampleRow& row : m_rows) {
            // Stop at the first row of data. A title may hold a date too, but its cells differ from a typical row's.
            if (isData(row) && row.kinds == m_typical->kinds &&
                (m_timeKind != CellKind::Time ||
                 row.cells[m_timeColumn].size() == m_typical->cells[m_timeColumn].size() || &row == m_typical))
                break;
            const int count = isData(row) || row.holds(CellKind::Time) ? 0 : namesIn(row);
            const bool fits = m_typical == nullptr ||
                              (row.cells.size() > m_timeColumn &&
                               (!row.isComment || row.width == m_typical->width || row.text.starts_with("#Fields:")));
            const bool sameWidth = m_typical == nullptr || row.width == m_typical->width;
            const std::pair names(count + (count > 0 && sameWidth ? 1 : 0), !row.isComment);
            if (fits && names > bestNames && (count > 1 || (row.isAllText() && !repeatsBelow(row)))) {
                best = &row;
                bestNames = names;
            }
        }
        return best;
    }

    /// The first row above the data that is all text, and as wide as the data.
    const SampleRow* otherHeader() const {
        for (const SampleRow& row : m_rows) {
            if (m_typical == nullptr || isData(row))
                break;
            if (!row.isComment && row.isAllText() && row.kindAt(m_timeColumn) == CellKind::Text &&
                !isDigit(row.cells[m_timeColumn][0]) && row.cells.size() >= m_typical->cells.size() &&
                row.cells.size() <= m_typical->width && !repeatsBelow(row))
                return &row;
        }
        return nullptr;
    }

    /// A cell that is repeated below in its column is data. Then its row is a bad row, and not a header.
    bool repeatsBelow(const SampleRow& candidate) const {
        return std::ranges::any_of(m_rows, [&](const SampleRow& row) {
            for (std::size_t column = 0; isData(row) && column < std::min(row.cells.size(), candidate.cells.size());
                 ++column) {
                if (!row.cells[column].empty() && row.cells[column] == candidate.cells[column])
                    return true;
            }
            return false;
        });
    }

    std::string_view m_delimiter;
    QStringList m_givenNames;
    std::vector<SampleRow> m_rows;
    std::size_t m_timeColumn = 0;
    CellKind m_timeKind = CellKind::Empty;
    std::size_t m_dataRows = 0;
    /// The middle one of the rows of data.
    const SampleRow* m_typical = nullptr;
    const SampleRow* m_header = nullptr;
    bool m_headerHasKnownNames = false;
};

} // namespace

std::pair<Format, std::size_t> detectDelimited(std::string_view head, const ReadOptions& options) {
    // Excel lets a first line such as "sep=;" name the delimiter.
    std::string_view rest = head;
    std::string_view hint = takeLine(rest);
    hint.remove_prefix(hint.starts_with('"') ? 1 : 0);
    const bool hinted = hint.size() > 4 && hint.size() < 20 && equalsIgnoringCase(hint.substr(0, 4), "sep=") &&
                        isAscii(hint[4]) && hint[4] != '"' && hint[4] != '\r';
    std::string given = separatorOf(options);
    if (given.empty() && hinted)
        given = hint.substr(4, 1);
    if (!hinted)
        rest = head;

    TimeParser times(timeRulesOf(options));
    std::unique_ptr<DelimitedSample> best;
    for (const std::string_view delimiter :
         given.empty() ? delimitersFor(rest) : std::vector<std::string_view>{given}) {
        auto sample = std::make_unique<DelimitedSample>(rest, delimiter, options, times);
        if (!best || sample->score() > best->score())
            best = std::move(sample);
    }
    Format format = best->format();
    if (hinted) {
        format.headerLine += format.headerLine > 0 ? 1 : 0;
        format.bodyOffset += head.size() - rest.size();
        ++format.linesBeforeBody;
    }
    return {format, best->dataRows()};
}

bool mayBeHeader(std::string_view line, const ReadOptions& options) {
    if (!options.separator.isEmpty())
        return line.find(separatorOf(options)) != std::string_view::npos;
    TimeParser times;
    return std::ranges::any_of(delimitersFor(line), [&](std::string_view delimiter) {
        const DelimitedSample sample(line, delimiter, options, times);
        if (sample.rows().empty() || !sample.rows()[0].isAllText())
            return false;
        const SampleRow& row = sample.rows()[0];
        return sample.namesIn(row) > 0 || (delimiter != " " && row.cells.size() > 1);
    });
}

} // namespace wmlab
