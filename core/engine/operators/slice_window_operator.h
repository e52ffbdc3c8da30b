#pragma once

#include "core/engine/operators/stage_operator.h"

namespace wmlab {

/// SQL's TUMBLE, HOP and CUMULATE. A row goes to one slice, by way of a buffer, and a window adds up its slices.
class SliceWindowOperator final : public StageOperator {
public:
    SliceWindowOperator(const Settings& settings, const Stage& stage);

private:
    /// A slice, and the one window that ends with it.
    struct Slice {
        Millis end;
        /// The totals of all its rows, of those in Flink's state, and of those still in the buffer.
        Contents all{};
        Contents state{};
        Contents buffered{};
        std::uint32_t window = kNone;
        /// Every window has a timer of ours, to close it. It fires only if Flink has set one too.
        bool hasTimer = false;
        /// All the windows that hold it are in the history.
        bool hasWindows = false;
    };
    using Slices = TimeOrdered<Slice, &Slice::end>;

    void onElement(const Element& element) override;
    void beforeWatermark(Millis watermark) override;
    void onTimer(TimerQueue::Timer timer) override;
    void flush() override;
    void snapshotState() override;
    void initializeState(const Restored& restored) override;

    static Slices::Iterator sliceAt(Slices& slices, Millis end);
    Slice& sliceToFill(Slices& slices, Millis end) const;
    void openWindows(const Element& element, Millis firstEnd, TimeWindow last);
    void flushBuffer();
    // These return the window's totals, and move its slices on.
    Slice finishHop(Slices& slices, TimeWindow window) const;
    Slice finishStep(Slices& slices, TimeWindow window) const;
    void updateTotals(Slices& slices);

    WindowGrid m_grid;
    /// FLINK-36663: after a restore, 1.20's timers start from no watermark.
    bool m_forgetsWatermark;
    /// Whether Flink's buffer of rows is modelled. It changes results only with an offset or with the fault above.
    bool m_buffers;
    /// Whether the timers' watermark is still MIN, though the operator's own was restored.
    bool m_timersAreBehind = false;
    std::vector<Slices> m_slices;
    std::vector<Slices> m_saved;
    std::vector<std::pair<KeyId, Millis>> m_buffer;
    Millis m_leastBuffered = kMaxWatermark;
    /// The buffer is not looked at below this watermark.
    Millis m_gate = kMinWatermark;
    std::vector<KeyId> m_staleKeys;
};

} // namespace wmlab
