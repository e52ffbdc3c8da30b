#include "core/import/bytes/text.h"
#include "core/import/layouts/detect.h"
#include "core/import/layouts/json/json_frames.h"

namespace wmlab {
namespace {

using namespace text;

/// Whether the object that `text` starts with is a scenario, even a broken one, and not the first row of a recording.
bool looksLikeScenario(std::string_view text) {
    constexpr auto kSettings =
        std::to_array<std::string_view>({"version", "flink", "zone", "interval", "transit", "start", "until", "finish",
                                         "streams", "combine", "operator", "input"});
    bool hasInput = false;
    bool hasStructure = false;
    bool hasOthers = false;
    bool hasTopic = false;
    std::size_t depth = 0;
    std::size_t at = 0;
    for (; at < text.size(); ++at) {
        if (text[at] == '{' || text[at] == '[') {
            ++depth;
        } else if (text[at] == '}' || text[at] == ']') {
            --depth;
            if (depth == 0)
                break;
        } else if (text[at] == '"') {
            const std::size_t open = at;
            at = std::min(stringEnd(text, open), text.size() - 1);
            const std::string_view after = afterSpace(text.substr(at + 1));
            if (depth != 1 || !after.starts_with(':'))
                continue;
            const std::string_view name = text.substr(open + 1, at - open - 1);
            const std::string_view value = afterSpace(after.substr(1));
            const bool isTime = name == "time" && std::ranges::none_of(value.substr(0, 5), isDigit);
            hasInput = hasInput || (name == "input" && value.starts_with('['));
            hasStructure = hasStructure || name == "input" || (name == "operator" && value.starts_with('{')) ||
                           ((name == "streams" || name == "stages") && value.starts_with('['));
            hasOthers = hasOthers || (!isTime && std::ranges::find(kSettings, name) == kSettings.end());
            hasTopic = hasTopic || name == "topic" || name == "ts" || name == "timestamp";
        }
    }
    const bool moreFollow = at < text.size() && afterSpace(text.substr(at + 1)).starts_with('{');
    if (moreFollow)
        return hasInput && !hasOthers;
    return hasInput || (!hasTopic && hasStructure) ||
           (!hasOthers && (at < text.size() || text.find("\n{") == std::string_view::npos));
}

/// Whether some object goes on over several lines. One that is only cut off does not count.
bool hasObjectOverLines(std::string_view head, SampleLines lines) {
    const auto opening = std::ranges::find_if(lines, [](std::string_view line) {
        return line.starts_with('{') && nextJsonFrame(line).status == JsonFrame::Status::CutOff;
    });
    if (opening == lines.end())
        return false;
    const std::string_view text = head.substr(static_cast<std::size_t>(opening->data() - head.data()));
    if (nextJsonFrame(text).status == JsonFrame::Status::Whole)
        return true;
    // It may close after the head. In valid JSON, an inner object follows one of these characters.
    const auto isInvalid = [](std::string_view line, std::string_view next) {
        return next.starts_with('{') && std::string_view("[,:").find(line.back()) == std::string_view::npos;
    };
    constexpr std::ptrdiff_t kEnoughLines = 3;
    return lines.end() - opening >= kEnoughLines && std::adjacent_find(opening, lines.end(), isInvalid) == lines.end();
}

} // namespace

std::optional<Layout> detectJson(std::string_view head, SampleLines lines) {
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
    std::size_t linesThatOpenOne = 0;
    std::size_t linesWithOne = 0;
    bool hasSeveralOnALine = false;
    for (const std::string_view line : lines) {
        if (!line.starts_with('{'))
            continue;
        ++linesThatOpenOne;
        const JsonFrame frame = nextJsonFrame(line);
        if (frame.status != JsonFrame::Status::Whole)
            continue;
        if (line.find('{', frame.end) == std::string_view::npos)
            ++linesWithOne;
        else
            hasSeveralOnALine = true;
    }
    if (hasSeveralOnALine)
        return Layout::JsonObjects;
    if (2 * linesWithOne >= lines.size() || linesThatOpenOne == lines.size())
        return Layout::JsonLines;
    if (text.starts_with('{') || std::ranges::find(lines, "{") != lines.end())
        return Layout::JsonObjects;
    return std::nullopt;
}

} // namespace wmlab
