#pragma once

#include "core/engine/cache/condensed_input.h"
#include "core/engine/operators/window_grid.h"

namespace wmlab {

/// What an operator processes: one event, or several events of one key and window that were added up in advance.
struct Element {
    /// The timestamp or, under processing time, the operator's clock.
    Millis time;
    double sum;
    /// The row of the first event that it stands for.
    std::uint32_t row;
    KeyId key;
    std::uint32_t count;
};

/// The rule of the first stage's CondensedInput. A built-in generator never emits more than the greatest timestamp so
/// far. So until that reaches a window's last millisecond, the window's events are on time at any delay, and can be
/// added up in advance. They come before the window's other events, so the sum is exactly the same as Flink's.
struct LocalAggregation {
    using Item = Element;

    /// Nothing unless the stage has tumbling event-time windows with the default trigger, and every watermark comes
    /// from a built-in generator.
    static std::optional<LocalAggregation> of(const Scenario& scenario);

    /// Each piece begins with the first event of a window that lies past all before it.
    std::vector<std::size_t> cuts(const EventLog& log) const;
    /// Returns nothing if it would take more than `most` items.
    std::optional<std::vector<Item>> condense(const Reading& reading, std::size_t first, std::size_t last,
                                              std::size_t most) const;
    bool operator==(const LocalAggregation&) const = default;

    WindowGrid grid;
    bool keyed;
};

} // namespace wmlab
