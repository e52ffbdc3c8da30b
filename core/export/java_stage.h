#pragma once

#include "core/export/listing.h"

namespace wmlab {

/// Adds the statement that returns one stage, made out of `events`.
/// Returns the files of resources/export/parts that have the classes it uses.
QStringList writeJavaStage(const Settings& settings, std::size_t index, Listing& code);

} // namespace wmlab
