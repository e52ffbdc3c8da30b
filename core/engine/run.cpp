#include "core/engine/run.h"

#include "core/engine/window_assigner.h"

namespace wmlab {

Millis Run::watermarkMetBy(std::size_t row) const {
    const std::size_t steps = source.steps.partitionPoint([row](const InputStep& step) { return step.records <= row; });
    return steps == 0 ? kMinWatermark : source.steps[steps - 1].watermark;
}

Millis Run::watermarkAt(Millis at) const {
    const std::size_t steps = countUpTo(source.steps, at);
    return steps == 0 ? kMinWatermark : source.steps[steps - 1].watermark;
}

std::vector<TimeWindow> Run::windowsJoinedBy(std::size_t row) const {
    const Operator& spec = settings().op;
    const Fate fate = op.fates[row];
    if (spec.kind == OperatorKind::Timer || fate == Fate::Dropped || fate == Fate::NoWindow || fate == Fate::NotEvent)
        return {};
    if (spec.kind == OperatorKind::Session)
        return {{op.sessions[row].start, op.sessions[row].end}};
    const Millis watermark = settings().time == TimeCharacteristic::Processing ? kMinWatermark : watermarkMetBy(row);
    const WindowStarts starts = assignWindows(spec, windowTimeOf(row), watermark);
    std::vector<TimeWindow> windows;
    for (Millis start = starts.first; start <= starts.last; start += spec.step())
        windows.push_back({start, start + spec.size});
    return windows;
}

std::optional<std::size_t> Run::firstReaching(Millis ts) const {
    if (settings().time != TimeCharacteristic::Ingestion)
        return input().firstReaching(ts);
    for (std::size_t row = input().rowsUpTo(ts - 1); row < input().size(); ++row) {
        if (input().route()[row].kind == RecordKind::Event)
            return row;
    }
    return std::nullopt;
}

Millis Run::firedAt(const Window& window) const {
    return window.firstFiring == kNone ? kMaxWatermark : op.results[window.firstFiring].at;
}

Millis Run::goneAt(const Window& window) const {
    if (window.mergedByRecord != kNone)
        return input().at()[window.mergedByRecord];
    return window.closing == kNone ? kMaxWatermark : op.results[window.closing].at;
}

SourceStep stateAt(const Column<SourceStep>& steps, Millis at) {
    const std::size_t count = countUpTo(steps, at);
    return count == 0 ? SourceStep{kMinWatermark, kMinWatermark, 0, false} : steps[count - 1];
}

} // namespace wmlab
