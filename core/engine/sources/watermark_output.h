#pragma once

#include "core/base/time.h"

namespace wmlab {

/// Where one stage of the job sends its watermarks and its status.
class WatermarkOutput {
public:
    virtual ~WatermarkOutput() = default;
    virtual void emitWatermark(Millis watermark) = 0;
    virtual void markIdle() = 0;
    /// A generator never calls this: for it, a watermark says "active".
    virtual void markActive() {}
};

} // namespace wmlab
