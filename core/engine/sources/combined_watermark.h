#pragma once

#include "core/engine/sources/min_tree.h"
#include "core/model/settings.h"

#include <algorithm>
#include <utility>

namespace wmlab {

/// Flink's CombinedWatermarkStatus: the minimum over a source subtask's partitions, or over two connected streams.
class CombinedWatermark {
public:
    struct Partial {
        Millis watermark = kMinWatermark;
        bool idle = false;

        bool operator==(const Partial&) const = default;
    };

    CombinedWatermark(std::size_t count, FlinkVersion flink)
        : m_partials(count), m_active(count), m_activeCount(count), m_count(count), m_flink(flink) {}

    // remove() and add() do not recompute the minimum: call updateCombinedWatermark() after them.
    /// Takes an input out of the minimum, and forgets its watermark.
    void remove(std::size_t index) {
        setIdle(index, true);
        --m_count;
        const Millis removed = std::exchange(m_partials[index].watermark, kMinWatermark);
        if (removed == m_highest && removed != kMinWatermark)
            m_highest = std::ranges::max(m_partials, {}, &Partial::watermark).watermark;
    }
    /// Puts back an input that remove() took out.
    void add(std::size_t index) {
        setIdle(index, false);
        ++m_count;
    }

    /// Also clears the idle flag. Returns whether the partial watermark advanced.
    bool setWatermark(std::size_t index, Millis watermark) {
        const bool advanced = watermark > m_partials[index].watermark;
        if (advanced) {
            m_partials[index].watermark = watermark;
            m_highest = std::max(m_highest, watermark);
        }
        setIdle(index, false);
        return advanced;
    }

    void setIdle(std::size_t index, bool idle) {
        Partial& partial = m_partials[index];
        if (partial.idle != idle)
            m_activeCount = idle ? m_activeCount - 1 : m_activeCount + 1;
        partial.idle = idle;
        m_active.set(index, idle ? kMaxWatermark : partial.watermark);
    }

    /// Returns whether the combined watermark advanced.
    bool updateCombinedWatermark() {
        const Millis whenAllIdle = m_flink == FlinkVersion::V2_2 ? m_highest : kMinWatermark;
        const Millis candidate = allIdle() ? whenAllIdle : m_active.min();
        if (candidate <= m_combined)
            return false;
        m_combined = candidate;
        return true;
    }

    Millis watermark() const { return m_combined; }
    bool allIdle() const { return m_activeCount == 0; }
    bool empty() const { return m_count == 0; }
    const Partial& partial(std::size_t index) const { return m_partials[index]; }
    /// The active input with the least watermark.
    std::optional<std::size_t> holder() const { return m_active.indexOfMin(); }

private:
    std::vector<Partial> m_partials;
    MinTree m_active;
    std::size_t m_activeCount;
    std::size_t m_count;
    Millis m_highest = kMinWatermark;
    Millis m_combined = kMinWatermark;
    FlinkVersion m_flink;
};

} // namespace wmlab
