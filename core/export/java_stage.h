#pragma once

#include "core/export/listing.h"

namespace wmlab {

/// Adds the calls that make one stage out of a DataStream<Event>, from `.keyBy` to the semicolon.
/// Returns the file of resources/export/parts that has the classes they use.
QString writeJavaStage(const Settings& settings, std::size_t index, Listing& code);

} // namespace wmlab
