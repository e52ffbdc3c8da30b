#pragma once

#include "core/engine/sources/watermark_output.h"
#include "core/model/event_log.h"
#include "core/model/settings.h"

namespace wmlab {

class Script;

/// A record as a source subtask gets it.
struct SourceRecord {
    /// Its key and its value are in this row of `log`.
    const EventLog& log;
    std::size_t row;
    RecordKind kind;
    Millis at;
    /// As Flink sees it: under ingestion time, this is `at`.
    Millis timestamp;
    /// The number of records that the job has read before it.
    std::uint32_t position;
};

/// Flink's WatermarkGenerator.
class WatermarkGenerator {
public:
    virtual ~WatermarkGenerator() = default;

    virtual void onEvent(const SourceRecord& /*event*/, WatermarkOutput& /*output*/) {}
    virtual void onPeriodicEmit(Millis /*now*/, WatermarkOutput& /*output*/) {}

    // The next two let the simulation skip calls that would change nothing.

    /// Whether onEvent() may use its output.
    virtual bool emitsOnEvent() const { return false; }
    /// If no event comes, periodic emits up to this time change nothing. kMaxWatermark means "for ever".
    virtual Millis unchangedUntil(Millis /*now*/) const { return kMaxWatermark; }
};

/// The generator of a strategy, without idleness. Keeps references to `strategy`, and to `script` if it needs one.
std::unique_ptr<WatermarkGenerator> makeGenerator(const Strategy& strategy, Api api, Script* script);

} // namespace wmlab
