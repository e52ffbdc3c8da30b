#include "core/import/columns/field.h"
#include "core/import/layouts/detect.h"
#include "core/import/layouts/typed/typed_syntax.h"

namespace wmlab {

TypedEvidence detectTyped(SampleLines lines, const ReadOptions& options) {
    TypedSyntax syntax(timeRulesOf(options));
    TimeParser times;
    const auto isClearlyTime = [&times](std::string_view word) {
        const ParsedTime time = times.parse(word);
        return isCompactDate(word) || (time.ok() && (time.isDate() || time.form == ParsedTime::Form::Epoch));
    };
    TypedEvidence evidence;
    std::size_t linesLikeCsv = 0;
    std::size_t linesWithMillis = 0;
    for (const std::string_view line : lines) {
        const auto has = [line](const auto& part) { return line.find(part) != std::string_view::npos; };
        TypedView view;
        const bool isGood = syntax.parse(line, view);
        if (!isGood && view.time.fault != ParsedTime::Fault::DayOrMonth)
            continue;
        ++evidence.goodLines;
        evidence.hasOwnSyntax = evidence.hasOwnSyntax || view.hasOwnSyntax;
        const bool hasTimeElsewhere =
            view.time.form == ParsedTime::Form::Number && (isClearlyTime(view.key) || isClearlyTime(view.valueText));
        const bool hasOtherDelimiter =
            (line[0] != '"' && view.key.find_first_of(";|") != std::string_view::npos) || (has('\t') && has(','));
        if (hasTimeElsewhere || hasOtherDelimiter)
            ++linesLikeCsv;
        if (mayBeMillis(view.timeText, view.valueText) &&
            has(std::string(view.timeText) + ',' + std::string(view.valueText)))
            ++linesWithMillis;
    }
    if (evidence.hasOwnSyntax)
        return evidence;
    // Every value may be the milliseconds of its time. Read the text as delimited, where ColumnChooser decides that.
    if (linesWithMillis == evidence.goodLines)
        return {};
    if (2 * linesLikeCsv > evidence.goodLines)
        evidence.goodLines -= linesLikeCsv;
    return evidence;
}

} // namespace wmlab
