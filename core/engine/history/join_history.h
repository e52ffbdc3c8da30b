#pragma once

#include "core/engine/history/source_history.h"

namespace wmlab {

// A join's two inputs, which are also the numbers of their streams.
inline constexpr int kLeft = 0;
inline constexpr int kRight = 1;

/// One result of a join.
struct Pair {
    std::uint32_t left;
    /// kNone where a left join found nothing.
    std::uint32_t right;
    /// How many records and input steps came before it. The last step caused it if `byWatermark`, and else the last
    /// record.
    std::uint32_t records;
    std::uint32_t steps : 31;
    std::uint32_t byWatermark : 1;

    bool operator==(const Pair&) const = default;
};

/// How a row left the join's state.
enum class Exit : std::uint32_t {
    Held,
    /// It was never stored, as when it came too late.
    NotKept,
    ByWatermark,
    ByRecord,
    /// Cleared by a quirk of SQL's interval join: its timer takes an earliest row time of 0 to mean that no rows are
    /// left.
    Wiped,
    /// Lost in a failure. A row that a checkpoint restored counts as held throughout.
    ByFailure
};

/// What became of one record.
struct JoinedRow {
    /// The index of its first pair, or kNone. A left join's pair with NULL counts.
    std::uint32_t firstPair;
    /// The index of the step or the record that took it out of state.
    std::uint32_t goneBy : 29;
    Exit exit : 3;

    bool operator==(const JoinedRow&) const = default;
};

/// A running count of the rows that have left the join's state or never entered it, at each millisecond in which it
/// changed.
struct Departures {
    Millis at;
    std::uint32_t total;

    bool operator==(const Departures&) const = default;
};

struct JoinHistory {
    Column<Pair> pairs;
    /// One for each record of the stage's input.
    Column<JoinedRow> rows;
    Column<Departures> departures;

    bool operator==(const JoinHistory&) const = default;
};

} // namespace wmlab
