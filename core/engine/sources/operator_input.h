#pragma once

#include "core/engine/history/source_history.h"
#include "core/engine/sources/combined_watermark.h"
#include "core/engine/sources/union_all.h"

namespace wmlab {

/// The current point in the simulation. Entries of the history get their `at`, `records` and `cause` from it.
struct JobPosition {
    Millis at = 0;
    std::uint32_t records = 0;
    StepCause cause = StepCause::PeriodicEmit;
};

/// The valves between the source subtasks and the first stage, in any Topology. It writes the first stage's steps.
class OperatorInput final : private WatermarkOutput {
public:
    /// Keeps references to `now` and `history`.
    OperatorInput(const Settings& settings, const JobPosition& now, SourceHistory& history);

    void inputWatermark(ReaderId from, Millis watermark);
    void inputStatus(ReaderId from, bool idle);
    /// Tells the stages of a checkpoint or a restart, whichever is the current cause.
    void forwardRecoveryStep() { record(true); }
    /// The source subtask that the watermark is waiting for.
    std::optional<ReaderId> holder() const;

private:
    void emitWatermark(Millis watermark) override;
    void markIdle() override { passStatus(true); }
    void markActive() override { passStatus(false); }
    void passStatus(bool idle);
    void combineStreams();
    WatermarkStep stepNow(bool isStatus) const;
    void record(bool isStatus) { m_history.steps.push(stepNow(isStatus)); }
    Valve& valveOf(std::size_t stream) { return m_valves[m_connected ? stream : 0]; }

    const JobPosition& m_now;
    SourceHistory& m_history;
    std::vector<Valve> m_valves;
    /// By stream, the channel of its first subtask.
    std::vector<std::size_t> m_firstChannel;
    std::optional<CombinedWatermark> m_connected;
    std::optional<UnionAll> m_unionAll;
    /// The first stage is a join, and so is itself the operator with two inputs.
    bool m_isJoin;
    ReaderId m_sender{};
    Millis m_watermark = kMinWatermark;
    bool m_idle = false;
};

} // namespace wmlab
