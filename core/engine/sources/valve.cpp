#include "core/engine/sources/valve.h"

namespace wmlab {

Valve::Valve(std::size_t channels)
    : m_channels(channels), m_aligned(channels), m_alignedCount(channels), m_activeCount(channels) {}

void Valve::inputWatermark(std::size_t index, Millis watermark, WatermarkOutput& output) {
    Channel& channel = m_channels[index];
    if (channel.idle || watermark <= channel.watermark)
        return;
    channel.watermark = watermark;
    m_highest = std::max(m_highest, watermark);
    setAligned(index, channel.aligned || watermark >= m_output);
    if (m_alignedCount > 0)
        raiseTo(m_aligned.min(), output);
}

void Valve::inputStatus(std::size_t index, bool idle, WatermarkOutput& output) {
    Channel& channel = m_channels[index];
    channel.idle = idle;
    if (!idle) {
        ++m_activeCount;
        setAligned(index, channel.watermark >= m_output);
        if (m_activeCount == 1)
            output.markActive();
        return;
    }
    --m_activeCount;
    setAligned(index, false);
    if (channel.watermark == m_output) {
        if (m_activeCount == 0)
            raiseTo(m_highest, output);
        else if (m_alignedCount > 0)
            raiseTo(m_aligned.min(), output);
    }
    if (m_activeCount == 0)
        output.markIdle();
}

void Valve::setAligned(std::size_t index, bool aligned) {
    Channel& channel = m_channels[index];
    if (channel.aligned != aligned)
        m_alignedCount = aligned ? m_alignedCount + 1 : m_alignedCount - 1;
    channel.aligned = aligned;
    m_aligned.set(index, aligned ? channel.watermark : kMaxWatermark);
}

void Valve::raiseTo(Millis watermark, WatermarkOutput& output) {
    if (watermark > m_output) {
        m_output = watermark;
        output.emitWatermark(watermark);
    }
}

} // namespace wmlab
