#pragma once

#include "core/engine/run.h"

class QIODevice;

namespace wmlab {

// These cover all stages, and throw InputError if the device fails.

/// JSON Lines, as docs/formats.md describes.
void writeTrace(const Run& run, QIODevice& device);
/// CSV with a row for each firing or timer.
void writeFirings(const Run& job, QIODevice& device);
/// CSV of the dropped events: Flink's late side output.
void writeLateEvents(const Run& job, QIODevice& device);

} // namespace wmlab
