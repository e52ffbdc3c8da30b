#include "core/engine/history_cursor.h"

namespace wmlab {

HistoryCursor HistoryCursor::after(const Run& run, Millis at) {
    return {run.input().rowsUpTo(at), countUpTo(run.steps(), at), countUpTo(run.history().results, at)};
}

Item HistoryCursor::next(const Run& run) {
    if (results < run.history().results.size()) {
        if (const Result& result = run.history().results[results]; result.records <= records && result.steps <= steps)
            return {Item::Kind::Result, results++};
    }
    if (steps < run.steps().size() && run.steps()[steps].records <= records)
        return {Item::Kind::Step, steps++};
    return records < run.input().size() ? Item{Item::Kind::Record, records++} : Item{};
}

Item HistoryCursor::previous(const Run& run) {
    if (results > 0) {
        if (const Result& result = run.history().results[results - 1];
            result.records == records && result.steps == steps)
            return {Item::Kind::Result, --results};
    }
    if (steps > 0 && run.steps()[steps - 1].records == records)
        return {Item::Kind::Step, --steps};
    return records > 0 ? Item{Item::Kind::Record, --records} : Item{};
}

} // namespace wmlab
