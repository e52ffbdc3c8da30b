#include "core/io/recording/format.h"

#include "core/io/input_error.h"
#include "core/io/recording/json_frames.h"
#include "core/io/recording/text.h"
#include "core/io/recording/typed_syntax.h"
#include "core/io/tr.h"

#include <QRegularExpression>

namespace wmlab {
namespace {

using namespace text;
using Lines = std::vector<std::string_view>;

Lines firstLines(std::string_view head) {
    constexpr std::size_t kSampleLines = 100;
    Lines lines;
    while (!head.empty() && lines.size() < kSampleLines) {
        if (const std::string_view line = trimmed(takeLine(head)); !line.empty() && !isRemark(line))
            lines.push_back(line);
    }
    return lines;
}

void refuseWhatIsNotText(std::string_view head) {
    if (head.starts_with("PK\x03\x04") || head.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError({}, Tr::tr("This is a workbook or a zip archive, not text. Save it as CSV, or unpack it."));
    // Kafka's tools print binary keys and payloads as they are, but never this early.
    if (head.substr(0, 8).find('\0') != std::string_view::npos || head.starts_with("\x89PNG") ||
        head.starts_with("PAR1\x15")) {
        throw InputError(
            linePlace(1),
            Tr::tr(
                "This is not text in UTF-8. Open a text file, or name its encoding with --encoding, such as UTF-16LE."));
    }
}

std::optional<Layout> jsonLayout(std::string_view head, const Lines& lines) {
    const std::string_view text = head.substr(static_cast<std::size_t>(lines[0].data() - head.data()));
    if (text.starts_with('[')) {
        const std::string_view inside = trimmed(text.substr(1));
        if (inside.empty() || inside[0] == '{' || inside[0] == '[' || inside[0] == ']')
            return Layout::JsonArray;
    }
    if (text.starts_with('{') && looksLikeScenario(text))
        return Layout::Scenario;
    std::size_t opening = 0;
    std::size_t whole = 0;
    std::size_t several = 0;
    for (const std::string_view line : lines) {
        if (!line.starts_with('{'))
            continue;
        ++opening;
        const JsonFrame frame = nextJsonFrame(line);
        if (frame.status == JsonFrame::Status::Whole) {
            const bool isAlone = nextJsonFrame(line.substr(frame.end)).status == JsonFrame::Status::NoMore;
            ++(isAlone || line.find('{', frame.end) == std::string_view::npos ? whole : several);
        }
    }
    if (several == 0 && whole > 0 && 2 * whole >= lines.size())
        return Layout::JsonLines;
    if (text.starts_with('{') || several > 0 || std::ranges::find(lines, "{") != lines.end())
        return opening == lines.size() && several == 0 ? Layout::JsonLines : Layout::JsonObjects;
    return std::nullopt;
}

/// kafka-console-consumer prints any of its fields, in a fixed order, and labels only the first few.
std::optional<Format> consoleFormat(const Lines& lines) {
    static const QRegularExpression first(QStringLiteral(
        "^(?:(?:CreateTime|LogAppendTime|Partition|Offset):-?\\d+|NO_TIMESTAMP|NO_HEADERS)(\\t|[ ,;|:-]+|$)"));
    static const QRegularExpression headers(QStringLiteral("^(NO_HEADERS$|[\\w.-]+:[^,]*(,[\\w.-]+:[^,]*)+$)"));
    constexpr auto kLabels = std::to_array<std::pair<const char*, const char*>>({{"CreateTime:", "timestamp"},
                                                                                 {"LogAppendTime:", "timestamp"},
                                                                                 {"NO_TIMESTAMP", "timestamp"},
                                                                                 {"Partition:", "partition"},
                                                                                 {"Offset:", "offset"},
                                                                                 {"Delivery:", "delivery"},
                                                                                 {"Epoch:", "epoch"}});
    Format format{.layout = Layout::ConsoleConsumer, .delimiter = "\t"};
    std::size_t matches = 0;
    std::array<std::size_t, 4> unlabelled{};
    bool hasHeaders = false;
    for (const std::string_view bytes : lines) {
        const QString line = toQString(bytes.substr(0, 4096));
        const QRegularExpressionMatch match = first.match(line);
        if (!match.hasMatch())
            continue;
        if (matches++ == 0 && match.capturedLength(1) > 0 && !match.captured(1).contains(':'))
            format.delimiter = match.captured(1).toStdString();
        QStringList cells = line.split(toQString(format.delimiter));
        QStringList names;
        for (const auto& [label, name] : kLabels) {
            if (!cells.isEmpty() && cells[0].startsWith(QLatin1String(label))) {
                names << QLatin1String(name);
                cells.removeFirst();
            }
        }
        if (names.size() > format.names.size())
            format.names = names;
        const auto payload = std::ranges::find_if(cells, [](const QString& cell) { return cell.startsWith('{'); });
        const qsizetype count =
            format.delimiter == "\t" ? cells.size() : std::min(cells.size(), payload - cells.begin() + 1);
        ++unlabelled[static_cast<std::size_t>(std::min<qsizetype>(count, 3))];
        hasHeaders = hasHeaders || (!cells.isEmpty() && headers.match(cells[0]).hasMatch());
    }
    if (matches == 0 || 2 * matches < lines.size())
        return std::nullopt;
    auto count = std::ranges::max_element(unlabelled) - unlabelled.begin();
    if (count == 3 || (hasHeaders && count > 0)) {
        format.names << QStringLiteral("headers");
        --count;
    }
    format.names << QStringList{"key", "value"}.last(count);
    return format;
}

struct TypedEvidence {
    std::size_t good = 0;
    bool distinctive = false;
};

TypedEvidence typedEvidence(const Lines& lines, const ReadOptions& options) {
    TypedSyntax syntax(timeRulesOf(options));
    TimeParser times;
    const auto isClearlyTime = [&times](std::string_view word) {
        const ParsedTime time = times.parse(word);
        return time.ok() && (time.isDate() || time.form == ParsedTime::Form::Epoch);
    };
    TypedEvidence evidence;
    std::size_t misplaced = 0;
    for (const std::string_view line : lines) {
        TypedView view;
        if (!syntax.parse(line, view) && view.time.fault != ParsedTime::Fault::DayOrMonth)
            continue;
        evidence.distinctive = evidence.distinctive || view.distinctive;
        // The syntax would take these too, but the time is in another column or another sign parts them.
        const bool otherTime =
            view.time.form == ParsedTime::Form::Number && (isClearlyTime(view.key) || isClearlyTime(view.valueText));
        const bool otherSign = (line[0] != '"' && view.key.find_first_of(";|") != std::string_view::npos) ||
                               (line.find('\t') != std::string_view::npos && line.find(',') != std::string_view::npos);
        misplaced += otherTime || otherSign ? 1 : 0;
        ++evidence.good;
    }
    if (!evidence.distinctive && 2 * misplaced > evidence.good)
        evidence.good -= misplaced;
    return evidence;
}

/// Column flags that say what typed lines mean anyway leave them typed lines.
bool asksForOtherColumns(const ColumnChoice& columns) {
    const auto differs = [](const QString& choice, const char* usual) {
        return !choice.isEmpty() && choice != QLatin1String(usual);
    };
    return differs(columns.key, "1") || differs(columns.ts, "2") || differs(columns.value, "3") ||
           differs(columns.arrival, "-") || differs(columns.partition, "-") || differs(columns.stream, "-");
}

} // namespace

bool isRemark(std::string_view line) {
    // A terminal echoes the key that stopped the tool.
    return line.starts_with("^C") || line.starts_with("```") || line.starts_with('#') || line.starts_with("% ") ||
           line.starts_with("//") || line.starts_with("Processed a total of ") ||
           (line.starts_with('[') && line.substr(0, 41).ends_with("] WARN [Consumer ")) ||
           (line.size() > 2 && line[0] == '%' && isDigit(line[1]) && line[2] == '|');
}

Format detectFormat(std::string_view head, const ReadOptions& options) {
    refuseWhatIsNotText(head);
    const Lines lines = firstLines(head);
    if (lines.empty())
        return {};
    if (const auto layout = jsonLayout(head, lines))
        return {.layout = *layout};
    if (const auto console = consoleFormat(lines))
        return *console;

    const TypedEvidence typed = typedEvidence(lines, options);
    const bool otherColumns = asksForOtherColumns(options.columns);
    if (typed.distinctive && 2 * typed.good >= lines.size())
        return {};
    auto [format, dataRows] = detectDelimited(head, options);
    if (otherColumns || (format.bodyOffset > 0 && format.headerLine == 0))
        return format;
    // Among typed lines, a comment is no header, and `a x` is a slip.
    const bool hasHeader = format.headerLine > 0 && !(typed.good == lines.size()) &&
                           (format.delimiter != " " || typed.good == 0 || mayBeHeader(format.header, options));
    if (hasHeader)
        return format;
    if (typed.good > 0)
        return typed.good >= dataRows || (format.delimiter == " " && 2 * typed.good >= dataRows) ? Format() : format;
    const bool isShort = format.delimiter == " " && std::ranges::count(lines[0], ' ') <= 2 && lines.size() == 1;
    return dataRows == 0 || isShort || lines[0].starts_with('/') ? Format() : format;
}

} // namespace wmlab
