#pragma once

#include <cstddef>

namespace wmlab {

/// Refers to one record, window, watermark step, result or match in a stage of a run.
struct Item {
    enum class Kind { None, Record, Window, Step, Result, Match };

    Kind kind = Kind::None;
    /// An index into the stage's records, windows, steps, results or matches.
    std::size_t index = 0;

    explicit operator bool() const { return kind != Kind::None; }
    bool operator==(const Item&) const = default;
};

} // namespace wmlab
