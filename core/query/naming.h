#pragma once

#include "core/query/lanes.h"

#include <QString>

namespace wmlab {

// What things are called, wherever people read of them. The user's own names come first. All is plain text.

/// `orders`, or else `stream 1`.
QString streamName(const Settings& settings, std::size_t stream);
/// `partition 1`, the recording's own name for it, or `reader 0`.
QString nameInStream(const Scenario& scenario, const Lane& lane);
/// The same, with its stream if there are several: `orders, partition 1`, or `orders` if that has no other.
QString laneName(const Scenario& scenario, const Lane& lane);
/// A later stage's one input is the stage before.
QString laneName(const Run& run, const Lane& lane);

/// `Mary 7`: its key and its timestamp, as one types them.
QString eventName(const Run& run, std::size_t row);
/// `Mary 7 of orders`, for a join, whose two sides have the same keys.
QString rowName(const Run& run, std::size_t row);

} // namespace wmlab
