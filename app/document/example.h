#pragma once

#include "app/document/document.h"

namespace wmlab {

/// What the first launch shows: one partition, bounded by 5 s, tumbling 10 s, and an event of each common fate.
Document::Contents firstExample();

} // namespace wmlab
