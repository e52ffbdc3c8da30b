#pragma once

#include "app/render/files/picture.h"
#include "app/render/theme.h"
#include "core/model/scenario.h"

namespace wmlab {

/// A picture leaves the window without the bar that says that the run is incomplete. So the picture of an incomplete
/// run gets that sentence above it, and shrinks to keep its size.
Picture markedIfIncomplete(const Picture& picture, const Scenario& scenario, const Theme& theme);

} // namespace wmlab
