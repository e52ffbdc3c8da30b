#pragma once

#include "core/engine/operators/stage_operator.h"
#include "core/engine/operators/window_trigger.h"

namespace wmlab {

/// Flink's WindowOperator, less the assigning: it fires windows as their trigger says, and closes them.
class WindowOperator : public StageOperator {
protected:
    WindowOperator(const Settings& settings, const Stage& stage)
        : StageOperator(settings, stage), m_lateness(latenessOf(settings, stage)),
          m_trigger(stage.trigger, settings.restoresCheckpoints()) {}

    /// For a window that has just taken the element.
    void offerToTrigger(const LiveWindow& window, const Element& element);
    /// For an element that no window took.
    void dropIfLate(const Element& element);

    void snapshotState() final { m_trigger.snapshotState(); }
    void initializeState(const Restored& restored) override { m_trigger.initializeState(restored.copies, m_timers); }

    Millis m_lateness;
    WindowTrigger m_trigger;

private:
    void onTimer(TimerQueue::Timer timer) final;
};

} // namespace wmlab
