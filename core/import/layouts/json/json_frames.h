#pragma once

#include <QString>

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

/// The length of the start of `text` that ends with a whole object, or all of it if it nests past the limit.
std::size_t wholeJsonValues(std::string_view text);

/// Makes JSON of what writers put where a number belongs: NaN becomes null, and infinities and numbers past 64 bits
/// become strings.
std::string withPlainNumbers(std::string_view json);

/// The cause and the remedy for nesting past the limit.
QString jsonTooDeep();

/// Whether the object that `text` starts with is a scenario, even a broken one, and not the first row of a recording.
bool looksLikeScenario(std::string_view text);

} // namespace wmlab
