#pragma once

#include <cstddef>

namespace wmlab {

/// The one thing that all views and tables point at.
struct Selection {
    enum class Kind { None, Record, Window, Step, Result };

    Kind kind = Kind::None;
    /// Into the current run's input, windows, input steps or results.
    std::size_t index = 0;

    explicit operator bool() const { return kind != Kind::None; }
    bool operator==(const Selection&) const = default;
};

} // namespace wmlab
