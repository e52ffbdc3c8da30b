#pragma once

#include "core/engine/run.h"

#include <functional>

/// These are all for a run whose stage is a join.
namespace wmlab {

inline int sideOf(const Run& run, std::size_t row) {
    return run.input().route()[row].stream;
}
inline TimeWindow reachOf(const Run& run, std::size_t row) {
    return joinTypeOf(run.stage()).reach(run.stage(), sideOf(run, row), run.timestampOf(row));
}
inline std::optional<Millis> heldUntil(const Run& run, std::size_t row) {
    return joinTypeOf(run.stage()).heldUntil(run.settings().api, run.stage(), sideOf(run, row), run.timestampOf(row));
}

/// Whether the row had given a pair with another row by then.
bool hasPartnerAt(const Run& run, std::size_t row, Millis at);
/// Whether a result may still come of the row when the watermark takes it out of state.
bool holdsResultAt(const Run& run, std::size_t row, Millis at);
/// Whether any of the stage's results wait for the watermark. An inner interval join needs it only to clear its state.
bool pairsWaitForWatermarks(const Stage& stage);

/// The rows in state at that time, the latest first.
void forEachHeldRow(const Run& run, Millis at, const std::function<void(std::size_t)>& visit);

/// The indexes of the row's pairs, rising.
std::vector<std::size_t> pairsOf(const Run& run, std::size_t row);
std::optional<std::size_t> findPair(const Run& run, std::size_t left, std::size_t right);

/// The other side's rows of the same key, as the whole input has them.
struct Counterparts {
    /// The first that is in reach and did not pair with it, though the join has had its chance. Of a temporal join's
    /// versions, only the one in force counts.
    std::optional<std::size_t> missed;
    /// The nearest in time of those out of reach.
    std::optional<std::size_t> nearest;
    bool anyInReach = false;
};
Counterparts counterpartsOf(const Run& run, std::size_t row);

/// The latest version of the left row's key at or before its time, in the whole input.
std::optional<std::size_t> versionInForce(const Run& run, std::size_t left);

} // namespace wmlab
