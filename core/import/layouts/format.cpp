#include "core/import/layouts/format.h"

#include "core/import/bytes/text.h"

#include <algorithm>
#include <array>

namespace wmlab {

bool isCommentOrNotice(std::string_view line) {
    // "^C" is what a terminal echoes when the tool is stopped.
    constexpr auto kStarts = std::to_array<std::string_view>(
        {"^C", "```", "#", "% ", "//", "Processed a total of ", "Option --", "SLF4J", "The consumer rebalance protocol",
         "org.apache.kafka.", "Caused by: ", "at org.apache.kafka.", "at kafka.", "at java.base/"});
    const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
    return std::ranges::any_of(kStarts, [line](std::string_view start) { return line.starts_with(start); }) ||
           (line.starts_with('[') &&
            (has("] WARN [Consumer ") || has("] INFO [Consumer ") || has(".ConsoleConsumer"))) ||
           (line.size() > 2 && line[0] == '%' && text::isDigit(line[1]) && line[2] == '|');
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

} // namespace wmlab
