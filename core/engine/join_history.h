#pragma once

#include "core/engine/source_history.h"

namespace wmlab {

// A join's two inputs, which are also the numbers of their streams.
inline constexpr int kLeft = 0;
inline constexpr int kRight = 1;

/// One result of a join.
struct Pair {
    std::uint32_t left;
    /// kNone where a left join found nothing.
    std::uint32_t right;
    /// The records and the input steps taken before it. The last of one or the other caused it.
    std::uint32_t records;
    std::uint32_t steps : 31;
    std::uint32_t byWatermark : 1;

    bool operator==(const Pair&) const = default;
};

/// How a row left the join's state.
enum class Exit : std::uint32_t {
    Held,
    /// It was never put there.
    NotKept,
    ByWatermark,
    ByRecord,
    /// By a timer of SQL's interval join, which takes a least time of 0 to mean that no rows are left.
    Wiped,
    /// It was in no checkpoint. One that was counts as held throughout.
    ByFailure
};

/// What became of one record.
struct JoinedRow {
    /// Or kNone. A pair with nothing counts.
    std::uint32_t firstPair;
    /// The step or the record that ended it.
    std::uint32_t goneBy : 29;
    Exit exit : 3;

    bool operator==(const JoinedRow&) const = default;
};

/// The events that were no longer in state, or never had been, at the end of a millisecond in which that changed.
struct Departures {
    Millis at;
    std::uint32_t total;

    bool operator==(const Departures&) const = default;
};

struct JoinHistory {
    Column<Pair> pairs;
    /// By record.
    Column<JoinedRow> rows;
    Column<Departures> departures;

    bool operator==(const JoinHistory&) const = default;
};

} // namespace wmlab
