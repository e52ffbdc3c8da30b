#pragma once

#include "core/engine/run.h"

namespace wmlab {

bool hasScript(const Settings& settings);
/// The longest watermark delay among the streams whose strategy has one.
std::optional<Millis> currentDelay(const Settings& settings);
/// A delay that keeps every built-in generator's watermark below every event.
Millis ampleDelay(const Run& run);

/// With that delay on every stream whose strategy has one.
Settings withDelay(Settings settings, Millis delay);
/// With each monotonous strategy replaced by the bounded one that does the same at delay 0.
Settings withBoundedStrategies(Settings settings);
/// With that idleness timeout on the stream, and on the streams that must share it under SQL.
Settings withIdleness(Settings settings, int stream, std::optional<Millis> timeout);
// These add at least `more`, and round up.
Settings withMoreDelay(const Settings& settings, Millis more);
Settings withMoreLateness(Settings settings, std::size_t stage, Millis more);

// A duration that people would type: 6 s, 15 s, 2 min, 8 h.
Millis roundedUp(Millis duration);
Millis roundedDown(Millis duration);

} // namespace wmlab
