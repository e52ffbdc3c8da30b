#pragma once

#include <cstddef>

namespace wmlab {

/// One thing in a stage of a run. Selections, lessons and walks through the history all point in this way.
struct Item {
    enum class Kind { None, Record, Window, Step, Result, Pair };

    Kind kind = Kind::None;
    /// Into the stage's records, windows, steps, results or pairs.
    std::size_t index = 0;

    explicit operator bool() const { return kind != Kind::None; }
    bool operator==(const Item&) const = default;
};

} // namespace wmlab
