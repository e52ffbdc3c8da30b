#pragma once

#include "core/engine/run.h"

#include <stop_token>

namespace wmlab {

/// The step that the first tick after `at` would bring if nothing else arrived, when events since the last tick
/// are its cause. It simulates, so it gives nothing for a long input. Throws Cancelled.
std::optional<InputStep> dueWatermark(const Run& run, Millis at, const std::stop_token& stop = {});

} // namespace wmlab
