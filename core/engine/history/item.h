#pragma once

#include <cstddef>

namespace wmlab {

/// Points to one thing in a stage of a run. Selections, lessons and walks through the history all use it.
struct Item {
    enum class Kind { None, Record, Window, Step, Result, Pair };

    Kind kind = Kind::None;
    /// An index into the stage's records, windows, steps, results or pairs.
    std::size_t index = 0;

    explicit operator bool() const { return kind != Kind::None; }
    bool operator==(const Item&) const = default;
};

} // namespace wmlab
