#pragma once

#include "core/watch/observation.h"

namespace wmlab {

/// Whether the file holds saved samples, judged by its first bytes.
bool isObservationFile(const QString& path);
// These throw InputError, which names the file. What is read has a sample.
Observation readObservation(const QString& path);
void saveObservation(const Observation& observation, const QString& path);

} // namespace wmlab
