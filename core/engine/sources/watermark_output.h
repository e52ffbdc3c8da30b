#pragma once

#include "core/base/time.h"

namespace wmlab {

/// Flink's WatermarkOutput: where a generator or a valve sends its watermarks and its idle status.
class WatermarkOutput {
public:
    virtual ~WatermarkOutput() = default;
    virtual void emitWatermark(Millis watermark) = 0;
    virtual void markIdle() = 0;
    /// A generator never calls this, since emitting a watermark already marks it active.
    virtual void markActive() {}
};

} // namespace wmlab
