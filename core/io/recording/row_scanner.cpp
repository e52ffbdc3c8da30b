#include "core/io/recording/row_scanner.h"

#include "core/io/recording/date_text.h"
#include "core/io/recording/text.h"
#include "core/io/recording/text_source.h"
#include "core/io/tr.h"
#include "core/model/limits.h"

#include <simdjson.h>

#include <charconv>

namespace wmlab {
namespace {

using simdjson::dom::element;
using simdjson::dom::element_type;

std::size_t lineFeedsIn(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        ++count;
    return count;
}

/// The row itself, a string in it that holds JSON, and a string in that.
constexpr std::size_t kJsonLevels = 3;

/// A parser that keeps its memory from row to row.
struct Document {
    simdjson::dom::parser parser;
    std::string padded;
    std::size_t size = 0;
    simdjson::error_code error = simdjson::EMPTY;
    element root;

    void parse(std::string_view json) {
        // Several columns may lie in one payload.
        if (json == std::string_view(padded.data(), size))
            return;
        size = json.size();
        if (padded.size() < size + simdjson::SIMDJSON_PADDING) {
            padded.resize(2 * size + simdjson::SIMDJSON_PADDING);
            if (parser.allocate(padded.size(), limits::kJsonDepth + 1) != simdjson::SUCCESS)
                throw std::bad_alloc();
        }
        json.copy(padded.data(), size);
        error = parser.parse(padded.data(), size, false).get(root);
    }

    bool parseObject(std::string_view json) {
        if (!text::trimmed(json).starts_with('{'))
            return false;
        parse(json);
        return error == simdjson::SUCCESS;
    }
};

std::string_view textOf(element value, std::string& scratch) {
    const auto written = [&scratch](auto number) {
        scratch.resize(32);
        return std::string_view(scratch.data(),
                                std::to_chars(scratch.data(), scratch.data() + scratch.size(), number).ptr);
    };
    switch (value.type()) {
    case element_type::STRING: return value.get_string().value_unsafe();
    case element_type::INT64: return written(value.get_int64().value_unsafe());
    case element_type::UINT64: return written(value.get_uint64().value_unsafe());
    case element_type::DOUBLE: return written(value.get_double().value_unsafe());
    case element_type::NULL_VALUE: return {};
    default: return scratch = simdjson::minify(value);
    }
}

} // namespace

struct RowScanner::Json {
    std::array<Document, kJsonLevels> levels;

    void visit(element object, Field& field, std::size_t level,
               const std::function<void(const Field&, std::string_view)>& visitor) {
        constexpr std::size_t kDeepestColumn = 16;
        std::string scratch;
        const simdjson::dom::object members = object.get_object().value_unsafe();
        for (const auto [name, value] : members) {
            field.path.emplace_back(name);
            if (value.is_object() && field.path.size() < kDeepestColumn) {
                visit(value, field, level, visitor);
            } else {
                const std::string_view text = textOf(value, scratch);
                visitor(field, text);
                if (value.is_string() && level + 1 < kJsonLevels && levels[level + 1].parseObject(text))
                    visit(levels[level + 1].root, field, level + 1, visitor);
            }
            field.path.pop_back();
        }
    }
};

RowScanner::RowScanner(const Format& format)
    : m_format(format), m_splitter(format.delimiter), m_json(std::make_unique<Json>()) {
    constexpr auto kLabels = std::to_array<std::string_view>({"Partition:", "Offset:", "Delivery:", "Epoch:"});
    for (const QString& name : format.layout == Layout::ConsoleConsumer ? format.names : QStringList()) {
        const auto* label = std::ranges::find_if(kLabels, [&name](std::string_view each) {
            return text::equalsIgnoringCase(each, name.toStdString() + ':');
        });
        m_labels.push_back(label != kLabels.end() ? *label : name == QLatin1String("timestamp") ? "Time:" : "");
    }
}

RowScanner::~RowScanner() = default;

std::size_t RowScanner::wholeRows(std::string_view text) const {
    switch (m_format.layout) {
    case Layout::Delimited: return m_splitter.wholeRows(text);
    case Layout::JsonObjects:
    case Layout::JsonArray: return wholeJsonValues(text);
    default: return text.rfind('\n') + 1;
    }
}

void RowScanner::start(std::string_view rows) {
    m_rest = rows;
    m_allUtf8 = text::isUtf8(rows);
    m_lastLineIsOpen = !rows.ends_with('\n');
    m_bracket = JsonFrame::Bracket::None;
    m_line = m_nextLine = 0;
}

void RowScanner::fail(Fault fault, bool fatal) {
    m_fault = fault;
    m_fatal = m_fatal || fatal;
}

bool RowScanner::next() {
    while (!m_rest.empty()) {
        // Millions of empty lines compress to nothing, and must not take seconds to refuse.
        if (m_rest[0] == '\n') [[unlikely]] {
            m_rest.remove_prefix(1);
            ++m_nextLine;
            continue;
        }
        m_line = m_nextLine;
        m_fault = Fault::None;
        m_fatal = false;
        const Layout layout = m_format.layout;
        const bool found = layout == Layout::Delimited || layout == Layout::AccessLog ? takeDelimited()
                           : layout > Layout::JsonLines                               ? takeJsonValue()
                                                                                      : takeLine();
        if (m_text.size() > limits::kLineBytes && !m_fatal)
            fail(Fault::TooLong, true);
        else if (!found)
            continue;
        else if (!m_allUtf8 && !m_fatal && !text::isUtf8(m_text))
            fail(Fault::Undecodable);
        return true;
    }
    m_line = m_nextLine;
    return false;
}

inline bool RowScanner::takeDelimited() {
    const char* const start = m_rest.data();
    m_splitter.takeRow(m_rest);
    m_text = {start, m_rest.data() - (m_rest.data()[-1] == '\n' ? 1 : 0)};
    m_cells = m_splitter.cells();
    m_nextLine += 1 + m_splitter.innerLines();
    if (m_splitter.fault() == Splitter::Fault::OpenQuote)
        fail(Fault::OpenQuote, m_format.delimiter != " " || (m_rest.empty() && m_lastLineIsOpen));
    else if (m_splitter.fault() == Splitter::Fault::TextAfterQuote)
        fail(Fault::TextAfterQuote, m_splitter.innerLines() > 0);
    return m_fatal ||
           (!m_text.starts_with("# ") &&
            (m_fault != Fault::None || std::ranges::any_of(m_cells, [](auto cell) { return !cell.empty(); })));
}

bool RowScanner::takeLine() {
    const std::string_view line = text::takeLine(m_rest);
    ++m_nextLine;
    m_text = text::trimmed(line);
    if (m_text.empty() || (m_format.layout == Layout::TypedLines ? m_text[0] == '#' : isRemark(m_text)))
        return false;
    if (m_format.layout == Layout::ConsoleConsumer) {
        splitConsoleLine();
    } else if (m_format.layout == Layout::JsonLines) {
        m_text.remove_suffix(m_text.ends_with("},") ? 1 : 0);
        parseJsonRow();
        if (m_fault == Fault::BrokenJson && nextJsonFrame(m_text).status == JsonFrame::Status::CutOff)
            fail(Fault::CutOffJson, m_rest.empty() && m_lastLineIsOpen);
    }
    return true;
}

bool RowScanner::takeJsonValue() {
    const JsonFrame frame = nextJsonFrame(m_rest);
    m_bracket = frame.bracket == JsonFrame::Bracket::None ? m_bracket : frame.bracket;
    m_text = m_rest.substr(frame.begin, frame.end - frame.begin);
    m_line += lineFeedsIn(m_rest.substr(0, frame.begin));
    m_nextLine = m_line + lineFeedsIn(m_text);
    m_rest.remove_prefix(frame.end);
    if (frame.status == JsonFrame::Status::NoMore || isRemark(m_text))
        return false;
    if (frame.status == JsonFrame::Status::Whole)
        parseJsonRow();
    else
        fail(frame.status == JsonFrame::Status::TooDeep ? Fault::TooDeep : Fault::CutOffJson, true);
    return true;
}

void RowScanner::parseJsonRow() {
    if (m_text.size() > limits::kLineBytes)
        return;
    Document& row = m_json->levels[0];
    if (!row.parseObject(m_text)) {
        const bool tooDeep = nextJsonFrame(m_text).status == JsonFrame::Status::TooDeep;
        fail(tooDeep ? Fault::TooDeep : m_text[0] == '{' ? Fault::BrokenJson : Fault::NotAnObject, tooDeep);
    }
}

void RowScanner::splitConsoleLine() {
    m_consoleCells.clear();
    std::string_view rest = m_text;
    for (const std::string_view label : m_labels) {
        const bool isLast = m_consoleCells.size() + 1 == m_labels.size();
        std::string_view cell = isLast && label.empty() ? rest : rest.substr(0, rest.find(m_format.delimiter));
        rest.remove_prefix(std::min(rest.size(), cell.size() + m_format.delimiter.size()));
        const std::string_view written = cell.substr(0, cell.find(':') + 1);
        if (cell == "null" || cell == "NO_TIMESTAMP" || cell == "NO_HEADERS")
            cell = {};
        else if (!written.ends_with(label))
            fail(Fault::NotAConsoleLine);
        else if (!label.empty())
            cell.remove_prefix(written.size());
        m_consoleCells.push_back(cell);
    }
    m_cells = m_consoleCells;
}

std::string_view RowScanner::composedValue(const Field& field, std::string& scratch) {
    if (field.clock) {
        const std::string date(valueAt(field.cell, field.path, scratch));
        return scratch = joinedTime(date, valueAt(field.clock->first, field.clock->second, scratch));
    }
    if (field.span == 1)
        return valueAt(field.cell, field.path, scratch);
    // Without its last part a time would pass for midnight.
    if (field.cell + field.span > m_cells.size() || m_cells[field.cell + field.span - 1].empty())
        return {};
    scratch.clear();
    for (const std::string_view cell : m_cells.subspan(field.cell, field.span))
        scratch.append(scratch.empty() ? "" : " ").append(cell);
    return scratch;
}

std::string_view RowScanner::valueAt(std::size_t cell, const std::vector<std::string>& path, std::string& scratch) {
    if (path.empty())
        return cell < m_cells.size() ? m_cells[cell] : std::string_view();
    auto& levels = m_json->levels;
    if (!m_format.isJson() && (cell >= m_cells.size() || !levels[0].parseObject(m_cells[cell])))
        return {};
    std::size_t level = 0;
    element value = levels[0].root;
    for (const std::string& name : path) {
        if (value.is_string()) {
            ++level;
            if (level == kJsonLevels || !levels[level].parseObject(value.get_string().value_unsafe()))
                return {};
            value = levels[level].root;
        }
        simdjson::dom::object object;
        if (value.get(object) != simdjson::SUCCESS ||
            (object.at_key(name).get(value) != simdjson::SUCCESS &&
             object.at_key_case_insensitive(name).get(value) != simdjson::SUCCESS))
            return {};
    }
    const std::string_view text = textOf(value, scratch);
    // The next column may use the same parser for another string.
    return value.is_string() && (level > 0 || !m_format.isJson()) ? std::string_view(scratch = text) : text;
}

void RowScanner::visitJson(const std::function<void(const Field&, std::string_view)>& visit) {
    Document& top = m_json->levels[0];
    for (Field field; field.cell < (m_format.isJson() ? 1 : m_cells.size()); ++field.cell) {
        if (m_format.isJson() || top.parseObject(m_cells[field.cell]))
            m_json->visit(top.root, field, 0, visit);
    }
}

QString RowScanner::problem() const {
    switch (m_fault) {
    case Fault::None: return {};
    case Fault::Undecodable: return undecodableText();
    case Fault::TextAfterQuote:
        return Tr::tr(
            "Text follows a field's closing quote. Write a quote inside a field as two, and close every field.");
    case Fault::BrokenJson:
        return Tr::tr("“%1” is not valid JSON, or holds a number past 64 bits. Correct it.").arg(text::excerpt(m_text));
    case Fault::NotAnObject:
        return Tr::tr("“%1” is not a JSON object. Write one object for each event.").arg(text::excerpt(m_text));
    case Fault::NotAConsoleLine:
        return Tr::tr("“%1” lacks the fields that kafka-console-consumer printed on the other lines. Remove it.")
            .arg(text::excerpt(m_text));
    case Fault::OpenQuote: return Tr::tr("A quoted field is cut off. Close its quote, or copy the file again.");
    case Fault::CutOffJson:
        return Tr::tr("The JSON value that starts here is cut off. Close it, or copy the file again.");
    case Fault::TooDeep: return Tr::tr("The JSON is nested past the limit of 1,024 deep. Flatten it.");
    case Fault::TooLong: break;
    }
    return lineTooLong();
}

QString lineTooLong() {
    return Tr::tr(
        "The line or record is past the limit of 16 MiB. Check that lines end, and that quotes and brackets close.");
}

} // namespace wmlab
