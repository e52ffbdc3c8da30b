#pragma once

#include "core/engine/run.h"

namespace wmlab {

/// The restart that a Failure or Restart step belongs to.
const Restart& restartOf(const Run& run, std::size_t step);
/// For a record that is read again after a restart, the row at which it was last read before.
std::optional<std::size_t> earlierReadingOf(const Run& run, std::size_t row);
/// Whether a record that is read again was dropped before, and is counted now.
bool isCountedAfterRestart(const Run& run, std::size_t row);
/// The result that an earlier attempt gave for the same key and bounds.
std::optional<std::size_t> earlierFiringOf(const Run& run, std::size_t window);
bool isLostInFailure(const Run& run, const Window& window);

/// The row of the same record in another run of the same input, which may have read the records in another order.
std::optional<std::size_t> sameRowIn(const Run& other, const Run& run, std::size_t row);

} // namespace wmlab
