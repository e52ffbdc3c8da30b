#pragma once

#include <string>
#include <string_view>

namespace wmlab {

/// What lies deeper inside JSON is no column of its own.
inline constexpr std::size_t kDeepestColumn = 16;

/// Where the next top-level JSON value lies, found by its brackets alone. A line of other text counts as a value.
struct JsonFrame {
    enum class Status { Whole, NoMore, CutOff, TooDeep };
    enum class Bracket { None, Opened, Closed };

    Status status = Status::NoMore;
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The last bracket of an array around the values that was passed on the way.
    Bracket bracket = Bracket::None;
};

JsonFrame nextJsonFrame(std::string_view text);

/// The quote that closes the string at `open`, or a position at or past the end.
std::size_t stringEnd(std::string_view text, std::size_t open);

/// The length of the start of `text` that ends with a whole object, or all of it if it nests past the limit.
std::size_t wholeJsonValues(std::string_view text);

/// Makes JSON of what writers put where a number belongs: NaN becomes null, and infinities and numbers past 64 bits
/// become strings.
std::string withPlainNumbers(std::string_view json);

} // namespace wmlab
