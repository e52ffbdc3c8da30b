#include "core/engine/happenings.h"

namespace wmlab {

HistoryCursor HistoryCursor::after(const Run& run, Millis at) {
    return {run.input().rowsUpTo(at), countUpTo(run.source.steps, at), countUpTo(run.op.results, at)};
}

std::optional<Happening> HistoryCursor::next(const Run& run) {
    if (results < run.op.results.size()) {
        if (const Result& result = run.op.results[results]; result.records <= records && result.steps <= steps)
            return Happening{Happening::Kind::Result, results++, result.at};
    }
    if (steps < run.source.steps.size()) {
        if (const InputStep& step = run.source.steps[steps]; step.records <= records)
            return Happening{Happening::Kind::Step, steps++, step.at};
    }
    if (records == run.input().size())
        return std::nullopt;
    const Millis at = run.input().at()[records];
    return Happening{Happening::Kind::Record, records++, at};
}

std::optional<Happening> HistoryCursor::previous(const Run& run) {
    if (results > 0) {
        if (const Result& result = run.op.results[results - 1]; result.records == records && result.steps == steps)
            return Happening{Happening::Kind::Result, --results, result.at};
    }
    if (steps > 0) {
        if (const InputStep& step = run.source.steps[steps - 1]; step.records == records)
            return Happening{Happening::Kind::Step, --steps, step.at};
    }
    if (records == 0)
        return std::nullopt;
    --records;
    return Happening{Happening::Kind::Record, records, run.input().at()[records]};
}

} // namespace wmlab
