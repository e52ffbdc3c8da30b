#pragma once

#include "core/engine/run.h"

#include <stop_token>

namespace wmlab {

/// The watermark that the next periodic emit after `at` will send because of the events since the last one, if no more
/// arrive. This runs a simulation, so it returns nothing for a long input. Throws Cancelled.
std::optional<WatermarkStep> dueWatermark(const Run& run, Millis at, const std::stop_token& stop = {});

} // namespace wmlab
