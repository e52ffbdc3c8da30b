#pragma once

#include "core/engine/sources/min_tree.h"
#include "core/engine/sources/watermark_output.h"

namespace wmlab {

/// Flink's StatusWatermarkValve: one channel for each source subtask, and an output watermark that never decreases.
class Valve {
public:
    explicit Valve(std::size_t channels);

    void inputWatermark(std::size_t index, Millis watermark, WatermarkOutput& output);
    /// Only if the channel's status changes.
    void inputStatus(std::size_t index, bool idle, WatermarkOutput& output);

    /// The aligned channel with the least watermark.
    std::optional<std::size_t> holder() const { return m_aligned.indexOfMin(); }

private:
    struct Channel {
        Millis watermark = kMinWatermark;
        bool idle = false;
        bool aligned = true;
    };

    void setAligned(std::size_t index, bool aligned);
    void raiseTo(Millis watermark, WatermarkOutput& output);

    std::vector<Channel> m_channels;
    MinTree m_aligned;
    std::size_t m_alignedCount;
    std::size_t m_activeCount;
    Millis m_highest = kMinWatermark;
    Millis m_output = kMinWatermark;
};

} // namespace wmlab
