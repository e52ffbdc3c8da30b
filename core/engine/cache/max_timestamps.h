#pragma once

#include "core/engine/cache/condensed_input.h"

namespace wmlab {

/// The rule of the sources' CondensedInput. Between two periodic emits, a periodic generator needs only the greatest
/// timestamp of its partition.
struct MaxTimestamps {
    /// A partition's events between two periodic emits, at the row of the first; or one record that is not an event.
    struct Item {
        Millis at;
        Millis timestamp;
        std::uint32_t row;
        /// With the partition that it was read from.
        Route route;
    };

    /// Unset unless every stream has a periodic built-in strategy, or none.
    static std::optional<MaxTimestamps> of(const Settings& settings);

    static std::vector<std::size_t> cuts(const EventLog& log);
    /// Returns nothing if it would take more than `most` items.
    std::optional<std::vector<Item>> condense(const Reading& reading, std::size_t first, std::size_t last,
                                              std::size_t most) const;
    bool operator==(const MaxTimestamps&) const = default;

    Millis start;
    Millis interval;
    bool ingestionTime;
    std::vector<std::uint32_t> firstPartitionNumbers;
};

} // namespace wmlab
