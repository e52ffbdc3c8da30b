#pragma once

#include "core/engine/cache/condensed_input.h"

namespace wmlab {

/// The Digest for the sources. Between two ticks, a periodic generator needs only its partition's greatest timestamp.
struct MaxTimestamps {
    /// A partition's events between two ticks, in the place of the first; or a record that is no event.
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
    /// Gives up, and returns false, past `most` items.
    bool condense(const Reading& reading, std::size_t first, std::size_t last, std::size_t most,
                  std::vector<Item>& items) const;
    bool operator==(const MaxTimestamps&) const = default;

    Millis start;
    Millis interval;
    bool ingestionTime;
    /// By stream, the partitions of the streams before it; and last, of all.
    std::vector<std::size_t> partitionsBefore;
};

} // namespace wmlab
