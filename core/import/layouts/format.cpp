#include "core/import/layouts/format.h"

#include "core/import/bytes/text.h"
#include "core/import/columns/field.h"
#include "core/import/layouts/json/json_frames.h"
#include "core/import/layouts/printed/printed_lines.h"
#include "core/import/layouts/typed/typed_syntax.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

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
    // A zero byte may be part of a binary Kafka key or payload, but not among the first eight bytes.
    if (head.substr(0, 8).find('\0') != std::string_view::npos || head.starts_with("\x89PNG") ||
        head.starts_with("PAR1\x15")) {
        throw InputError(
            linePlace(1),
            Tr::tr(
                "This is not text in UTF-8. Open a text file, or name its encoding with --encoding, such as UTF-16LE."));
    }
}

/// Whether some object goes on over several lines. One that is only cut off does not count.
bool hasObjectOverLines(std::string_view head, const Lines& lines) {
    const auto opening = std::ranges::find_if(lines, [](std::string_view line) {
        return line.starts_with('{') && nextJsonFrame(line).status == JsonFrame::Status::CutOff;
    });
    if (opening == lines.end())
        return false;
    const std::string_view text = head.substr(static_cast<std::size_t>(opening->data() - head.data()));
    if (nextJsonFrame(text).status == JsonFrame::Status::Whole)
        return true;
    // It may close after the head. In valid JSON, an inner object follows one of these signs.
    const auto isInvalid = [](std::string_view line, std::string_view next) {
        return next.starts_with('{') && std::string_view("[,:").find(line.back()) == std::string_view::npos;
    };
    constexpr std::ptrdiff_t kEnoughLines = 3;
    return lines.end() - opening >= kEnoughLines && std::adjacent_find(opening, lines.end(), isInvalid) == lines.end();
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
    if (text.starts_with('{') && hasObjectOverLines(head, lines))
        return Layout::JsonObjects;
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

struct TypedEvidence {
    std::size_t good = 0;
    bool distinctive = false;
};

TypedEvidence typedEvidence(const Lines& lines, const ReadOptions& options) {
    TypedSyntax syntax(timeRulesOf(options));
    TimeParser times;
    const auto isClearlyTime = [&times](std::string_view word) {
        const ParsedTime time = times.parse(word);
        return isCompactDate(word) || (time.ok() && (time.isDate() || time.form == ParsedTime::Form::Epoch));
    };
    TypedEvidence evidence;
    std::size_t misplaced = 0;
    std::size_t millis = 0;
    for (const std::string_view line : lines) {
        TypedView view;
        if (!syntax.parse(line, view) && view.time.fault != ParsedTime::Fault::DayOrMonth)
            continue;
        evidence.distinctive = evidence.distinctive || view.distinctive;
        // These lines parse as typed lines, but look like CSV: the time is in another column, or the delimiter is
        // another.
        const bool otherTime =
            view.time.form == ParsedTime::Form::Number && (isClearlyTime(view.key) || isClearlyTime(view.valueText));
        const bool otherSign = (line[0] != '"' && view.key.find_first_of(";|") != std::string_view::npos) ||
                               (line.find('\t') != std::string_view::npos && line.find(',') != std::string_view::npos);
        misplaced += otherTime || otherSign ? 1 : 0;
        millis +=
            mayBeMillis(view.timeText, view.valueText) &&
                    line.find(std::string(view.timeText) + ',' + std::string(view.valueText)) != std::string_view::npos
                ? 1
                : 0;
        ++evidence.good;
    }
    // Every value may be the milliseconds of its time. Read the text as delimited, where Chooser decides that.
    if (!evidence.distinctive && millis == evidence.good)
        evidence.good = 0;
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
    // "^C" is what a terminal echoes when the tool is stopped.
    constexpr auto kStarts = std::to_array<std::string_view>(
        {"^C", "```", "#", "% ", "//", "Processed a total of ", "Option --", "SLF4J", "The consumer rebalance protocol",
         "org.apache.kafka.", "Caused by: ", "at org.apache.kafka.", "at kafka.", "at java.base/"});
    const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
    return std::ranges::any_of(kStarts, [line](std::string_view start) { return line.starts_with(start); }) ||
           (line.starts_with('[') &&
            (has("] WARN [Consumer ") || has("] INFO [Consumer ") || has(".ConsoleConsumer"))) ||
           (line.size() > 2 && line[0] == '%' && isDigit(line[1]) && line[2] == '|');
}

bool startsWithTotal(std::string_view line) {
    constexpr auto kWords =
        std::to_array<std::string_view>({"Total", "Totals", "TOTAL", "TOTALS", "Grand Total", "Grand total", "Sum",
                                         "SUM", "Summe", "Gesamt", "合计", "总计"});
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("\" ,;|\t")));
    return std::ranges::any_of(kWords, [line](std::string_view word) {
        if (!line.starts_with(word))
            return false;
        const std::string_view rest = line.substr(word.size());
        return (rest.find_first_of("\" ,;|\t:") == 0 || rest.starts_with("，") || rest.starts_with("："));
    });
}

std::string separatorOf(const ReadOptions& options) {
    std::string separator = QString(options.separator).replace("\\t", "\t").toStdString();
    if (separator.find_first_of("\"\r\n") != std::string::npos)
        throw InputError(
            flagName("--separator"),
            Tr::tr("A separator cannot hold a quote or a line break. Give what stands between two fields."));
    return separator;
}

Format detectFormat(std::string_view head, const ReadOptions& options) {
    refuseWhatIsNotText(head);
    const Lines lines = firstLines(head);
    if (lines.empty())
        return {};
    if (const auto printed = printedFormat(lines, separatorOf(options)))
        return *printed;
    if (const auto layout = jsonLayout(head, lines))
        return {.layout = *layout};
    if (!options.separator.isEmpty())
        return detectDelimited(head, options).first;

    const TypedEvidence typed = typedEvidence(lines, options);
    const bool otherColumns = asksForOtherColumns(options.columns);
    if (typed.distinctive && 2 * typed.good >= lines.size())
        return {};
    auto [format, dataRows] = detectDelimited(head, options);
    if (otherColumns || (format.bodyOffset > 0 && format.headerLine == 0))
        return format;
    // Among typed lines, a comment is no header, and a first line such as `a x` is a typing mistake.
    const bool hasHeader = format.headerLine > 0 && !(typed.good == lines.size()) &&
                           (format.delimiter != " " || typed.good == 0 || mayBeHeader(format.header, options));
    if (hasHeader)
        return format;
    if (typed.good > 0)
        return typed.good >= dataRows || (format.delimiter == " " && 2 * typed.good >= dataRows) ? Format() : format;
    const bool isShort = format.delimiter == " " && std::ranges::count(lines[0], ' ') <= 2 && lines.size() == 1;
    // Lines of one word are more likely parted by something unusual than typed without their times.
    const bool areWords = lines.size() > 1 && std::ranges::none_of(lines, [](std::string_view line) {
                              return line.find_first_of(" ,\t") != std::string_view::npos;
                          });
    return (dataRows == 0 && !areWords) || isShort || lines[0].starts_with('/') ? Format() : format;
}

} // namespace wmlab
