#include "core/engine/history/history_cursor.h"

namespace wmlab {

namespace {

/// A stage's results or, for a join, its matches.
std::size_t resultCount(const Run& run) {
    return run.history().results.size() + run.history().join.matches.size();
}

/// The cursor just before a result or a match.
HistoryCursor placeOfResult(const Run& run, std::size_t index) {
    if (run.history().results.empty())
        return {run.history().join.matches[index].records, run.history().join.matches[index].steps, index};
    return {run.history().results[index].records, run.history().results[index].steps, index};
}

Item resultItem(const Run& run, std::size_t index) {
    return {run.history().results.empty() ? Item::Kind::Match : Item::Kind::Result, index};
}

} // namespace

HistoryCursor HistoryCursor::after(const Run& run, Millis at) {
    const std::size_t rows = run.input().rowsUpTo(at);
    const std::size_t steps = countUpTo(run.steps(), at);
    const std::size_t matches = run.history().join.matches.partitionPoint(
        [&](const Match& match) { return match.records <= rows && match.steps <= steps; });
    return {rows, steps, countUpTo(run.history().results, at) + matches};
}

Item HistoryCursor::next(const Run& run) {
    if (results < resultCount(run)) {
        if (const HistoryCursor place = placeOfResult(run, results); place.records <= records && place.steps <= steps)
            return resultItem(run, results++);
    }
    if (steps < run.steps().size() && run.steps()[steps].records <= records)
        return {Item::Kind::Step, steps++};
    if (records < run.input().size())
        return {Item::Kind::Record, records++};
    return {};
}

Item HistoryCursor::previous(const Run& run) {
    if (results > 0) {
        if (const HistoryCursor place = placeOfResult(run, results - 1);
            place.records == records && place.steps == steps)
            return resultItem(run, --results);
    }
    if (steps > 0 && run.steps()[steps - 1].records == records)
        return {Item::Kind::Step, --steps};
    if (records > 0)
        return {Item::Kind::Record, --records};
    return {};
}

} // namespace wmlab
