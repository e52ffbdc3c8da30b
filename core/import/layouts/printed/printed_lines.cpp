#include "core/import/layouts/printed/printed_lines.h"

#include "core/import/bytes/text.h"
#include "core/import/layouts/detect.h"
#include "core/import/layouts/json/json_frames.h"

#include <QRegularExpression>

namespace wmlab {
namespace {

using namespace text;

/// kafka-console-consumer prints any of its fields, in this order, and labels only the first few.
constexpr auto kConsoleLabels = std::to_array<std::pair<std::string_view, const char*>>({{"Time:", "timestamp"},
                                                                                         {"Partition:", "partition"},
                                                                                         {"Offset:", "offset"},
                                                                                         {"Delivery:", "delivery"},
                                                                                         {"Epoch:", "epoch"}});

/// Where the text of a field starts, if `line` starts with that label.
std::size_t afterLabel(std::string_view line, std::string_view label) {
    if (label != "Time:")
        return line.starts_with(label) ? label.size() : std::string_view::npos;
    for (const std::string_view each : {"CreateTime:", "LogAppendTime:", "NO_TIMESTAMP"}) {
        if (line.starts_with(each))
            return each.size();
    }
    return std::string_view::npos;
}

/// The lines that kafka-console-consumer printed, and the separator that follows the first field in all of them.
std::pair<std::vector<std::string_view>, std::string> consoleLines(SampleLines lines) {
    static const QRegularExpression first(
        QStringLiteral(
            R"(^(?:(?:CreateTime|LogAppendTime|Partition|Offset):-?\d+|NO_TIMESTAMP|NO_HEADERS)(\t|[^\w{["]*))"),
        QRegularExpression::UseUnicodePropertiesOption);
    std::vector<std::string_view> matching;
    QString signs;
    for (const std::string_view line : lines) {
        const QRegularExpressionMatch match = first.match(toQString(line.substr(0, 200)));
        if (!match.hasMatch())
            continue;
        matching.push_back(line);
        const QString these = match.captured(1);
        // A key or payload may itself start with punctuation, which is no part of the separator.
        const qsizetype shared = std::ranges::mismatch(signs, these).in2 - these.begin();
        if (signs.isEmpty())
            signs = these;
        else if (shared > 0)
            signs = these.left(shared);
    }
    return {matching, signs.isEmpty() ? "\t" : signs.toStdString()};
}

std::optional<Format> consoleFormat(SampleLines lines, std::string_view separator) {
    static const QRegularExpression headers(QStringLiteral("^(NO_HEADERS$|[\\w.-]+:[^,]*(,[\\w.-]+:[^,]*)+$)"));
    const auto [matching, signs] = consoleLines(lines);
    // Nothing else writes the label of a timestamp, so one such line is enough, even beside a long stack trace.
    if (matching.empty() ||
        (2 * matching.size() < lines.size() && afterLabel(matching[0], "Time:") == std::string_view::npos))
        return std::nullopt;
    Format format{.layout = Layout::ConsoleConsumer, .delimiter = separator.empty() ? signs : std::string(separator)};
    std::array<std::size_t, 4> unlabelled{};
    bool hasHeaders = false;
    for (std::string_view line : matching) {
        QStringList names;
        for (const auto& [label, name] : kConsoleLabels) {
            if (const std::size_t start = afterLabel(line, label); start != std::string_view::npos) {
                names << QLatin1String(name);
                const std::size_t end = line.find(format.delimiter, start);
                line.remove_prefix(end == std::string_view::npos ? line.size() : end + format.delimiter.size());
            }
        }
        if (names.size() > format.names.size())
            format.names = names;
        const QStringList cells =
            line.empty() ? QStringList() : toQString(line.substr(0, 4096)).split(toQString(format.delimiter));
        const auto payload = std::ranges::find_if(cells, [](const QString& cell) { return cell.startsWith('{'); });
        const qsizetype count =
            format.delimiter == "\t" ? cells.size() : std::min(cells.size(), payload - cells.begin() + 1);
        ++unlabelled[static_cast<std::size_t>(std::min<qsizetype>(count, 3))];
        hasHeaders = hasHeaders || (!cells.isEmpty() && headers.match(cells[0]).hasMatch());
    }
    auto count = std::ranges::max_element(unlabelled) - unlabelled.begin();
    if (count == 3 || (hasHeaders && count > 0)) {
        format.names << QStringLiteral("headers");
        --count;
    }
    format.names << QStringList{"key", "value"}.last(count);
    return format;
}

/// Where the separator stands that a JSON object follows, or that ends the key of a tombstone. A key may be JSON too.
std::size_t keyEnd(std::string_view line, std::string_view separator) {
    const std::size_t from = line.starts_with('{') ? nextJsonFrame(line).end : 0;
    for (std::size_t at = line.find(separator, from); at != std::string_view::npos; at = line.find(separator, at + 1)) {
        const std::string_view value = trimmed(line.substr(at + separator.size()));
        if (value.starts_with('{') || value.empty() || value == "null" || value == "NULL")
            return at;
    }
    return std::string_view::npos;
}

bool isKeyedJson(std::string_view line, std::string_view separator) {
    const std::size_t end = keyEnd(line, separator);
    if (end == std::string_view::npos)
        return false;
    const std::string_view key = trimmed(line.substr(0, end));
    if (key.starts_with('{'))
        return key.ends_with('}');
    // Before the value there may instead be several fields, or the start of a log's message.
    const bool isSentence = key.find(' ') != std::string_view::npos && std::ranges::any_of(key, isDigit);
    if (separator == ":")
        return !isSentence && key.find_first_of("\t|,;\"") == std::string_view::npos;
    return key.find(separator) == std::string_view::npos && key.find('\t') == std::string_view::npos;
}

/// Without the `3> ` or `name:3> ` by which Flink's print sink tells its subtasks apart.
std::string_view withoutSubtask(std::string_view line) {
    const std::size_t end = line.find_first_of(">,({\t\"");
    return end != std::string_view::npos && end > 0 && line.substr(end).starts_with("> ") && line[end - 1] != '-' &&
                   line[end - 1] != '=' &&
                   (line.substr(0, end).find(' ') == std::string_view::npos || !isDigit(line[0]))
               ? trimmed(line.substr(end + 2))
               : line;
}

bool isTuple(std::string_view line) {
    return line.starts_with('(') && line.ends_with(')') && line.find(',') != std::string_view::npos;
}

void splitTuple(std::string_view line, std::vector<std::string_view>& cells) {
    line = withoutSubtask(line);
    if (isTuple(line))
        line = line.substr(1, line.size() - 2);
    std::size_t start = 0;
    for (std::size_t at = 0, depth = 0; at <= line.size() && cells.size() < kMostColumns; ++at) {
        if (at == line.size() || (line[at] == ',' && depth == 0)) {
            cells.push_back(trimmed(line.substr(start, at - start)));
            start = at + 1;
        } else if (line[at] == '(' || line[at] == '[' || line[at] == '{') {
            ++depth;
        } else if (depth > 0 && (line[at] == ')' || line[at] == ']' || line[at] == '}')) {
            --depth;
        }
    }
}

} // namespace

std::optional<Format> detectPrinted(SampleLines lines, std::string_view separator) {
    if (auto console = consoleFormat(lines, separator))
        return console;
    const auto most = [lines](const auto& test) { return 2 * std::ranges::count_if(lines, test) > std::ssize(lines); };
    if (separator.empty() && most([](std::string_view line) {
            const std::string_view printed = withoutSubtask(line);
            return isTuple(printed) || (printed.size() < line.size() && isDigit(line[line.find('>') - 1]));
        }))
        return Format{.layout = Layout::Tuples, .delimiter = ","};
    const auto separators = separator.empty() ? std::vector<std::string_view>{"\t", "|", ":"} : std::vector{separator};
    for (const std::string_view each : separators) {
        const auto fits = [each](std::string_view line) { return isKeyedJson(line, each); };
        // A first line that has the separator and no JSON is a header.
        if (most(fits) && (fits(lines[0]) || each == ":" || lines[0].find(each) == std::string_view::npos) &&
            std::ranges::any_of(lines, [](std::string_view line) { return line.ends_with('}'); }))
            return Format{.layout = Layout::KeyedJson, .delimiter = std::string(each)};
    }
    return std::nullopt;
}

PrintedSplitter::PrintedSplitter(const Format& format) : m_layout(format.layout), m_delimiter(format.delimiter) {
    for (const QString& name : format.layout == Layout::ConsoleConsumer ? format.names : QStringList()) {
        const auto* found =
            std::ranges::find_if(kConsoleLabels, [&name](const auto& each) { return name == each.second; });
        m_labels.push_back(found != kConsoleLabels.end() ? found->first : "");
    }
}

PrintedSplitter::Line PrintedSplitter::split(std::string_view line) {
    m_cells.clear();
    if (m_layout == Layout::ConsoleConsumer)
        return splitConsole(line);
    if (m_layout == Layout::Tuples) {
        splitTuple(line, m_cells);
        return isTuple(line) || withoutSubtask(line).size() < line.size() ? Line::Record : Line::Broken;
    }
    const std::size_t end = std::min(keyEnd(line, m_delimiter), line.size());
    // A tombstone is a key and a tab, and trimming the line has removed the tab.
    if (end == line.size() && (m_delimiter != "\t" || line.find_first_of(" {") != std::string_view::npos))
        return Line::Broken;
    for (const std::string_view cell :
         {line.substr(0, end), line.substr(std::min(end + m_delimiter.size(), line.size()))})
        m_cells.push_back(trimmed(cell) == "null" ? "" : trimmed(cell));
    return Line::Record;
}

PrintedSplitter::Line PrintedSplitter::splitConsole(std::string_view line) {
    std::string_view rest = line;
    for (const std::string_view label : m_labels) {
        const std::size_t start = afterLabel(rest, label);
        // Every record has the labels, so a line with none is a notice, or the rest of a payload with a line feed in
        // it.
        if (start == std::string_view::npos) {
            const auto isThere = [line](std::string_view each) {
                return !each.empty() && line.find(each) != std::string_view::npos;
            };
            return m_cells.empty() && std::ranges::none_of(m_labels, isThere) ? Line::Notice : Line::Broken;
        }
        rest.remove_prefix(start);
        const bool isLast = m_cells.size() + 1 == m_labels.size();
        const std::string_view cell = isLast && label.empty() ? rest : rest.substr(0, rest.find(m_delimiter));
        rest.remove_prefix(std::min(rest.size(), cell.size() + m_delimiter.size()));
        m_cells.push_back(cell == "null" || cell == "NO_HEADERS" ? "" : cell);
    }
    return Line::Record;
}

std::optional<PartitionEnd> partitionEndIn(std::string_view line) {
    static const QRegularExpression end(QStringLiteral(R"(^% Reached end of topic (\S+) \[(\d{1,9})\])"));
    const QRegularExpressionMatch match = end.match(toQString(line.substr(0, 400)));
    return match.hasMatch() ? std::optional(PartitionEnd{match.captured(1).toStdString(), match.captured(2).toInt()})
                            : std::nullopt;
}

} // namespace wmlab
