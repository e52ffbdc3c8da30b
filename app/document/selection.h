#pragma once

#include "core/engine/item.h"

namespace wmlab {

/// The one thing that all views and tables point at, in the stage on show.
using Selection = Item;

} // namespace wmlab
