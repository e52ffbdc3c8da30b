#pragma once

#include "core/import/read_options.h"

#include <array>
#include <cstdlib>

namespace wmlab::fuzz {

/// A broken promise is a finding, as a crash is.
inline void require(bool holds) {
    if (!holds)
        std::abort();
}

/// Whether an input of this size is read a second way too, and the two compared. That doubles its cost, and most of a
/// fuzzer's worth is in reaching new code, so a quarter are.
inline bool isReadTwice(std::size_t size) {
    return size % 4 == 0;
}

/// Takes options off the end of the input, after a byte 1, so that a plain file is a seed that reads with none.
/// What follows the two bytes of choices is a time pattern.
inline ReadOptions takeOptions(std::string_view& input) {
    const std::size_t mark = input.rfind('\x01');
    if (mark == std::string_view::npos || input.size() - mark < 3 || input.size() - mark > 40)
        return {};
    const unsigned reading = static_cast<unsigned char>(input[mark + 1]);
    const unsigned columns = static_cast<unsigned char>(input[mark + 2]);
    const std::string_view pattern = input.substr(mark + 3);
    input = input.substr(0, mark);

    constexpr std::array kColumns = {"", "1", "2", "3"};
    constexpr std::array kEncodings = {"", "", "GB18030", "UTF-16BE"};
    return {.columns = {.ts = kColumns[columns & 3],
                        .arrival = kColumns[columns >> 2 & 3],
                        .key = kColumns[columns >> 4 & 3],
                        .partition = kColumns[columns >> 6]},
            .unit = (reading & 4) != 0 ? std::optional(static_cast<TimeUnit>(reading & 3)) : std::nullopt,
            .timeFormat = QString::fromUtf8(pattern),
            .zone = (reading & 8) != 0 ? "America/New_York" : "",
            .encoding = kEncodings[reading >> 4 & 3],
            .separator = (reading >> 4 & 3) == 1 && (reading & 1) != 0 ? " -> " : "",
            .records = (reading >> 4 & 3) == 1 && (reading & 2) != 0 ? "result.changes" : "",
            .pace = (reading & 64) != 0 ? std::optional<Millis>(Millis{1} << 20 * (reading & 3)) : std::nullopt,
            .skipBad = (reading & 128) != 0};
}

} // namespace wmlab::fuzz
