#pragma once

#include "core/export/listing.h"

namespace wmlab {

/// Flink SQL for the settings, with notes on what differs. It has no lines where SQL cannot say them.
Listing sqlCode(const Settings& settings);

} // namespace wmlab
