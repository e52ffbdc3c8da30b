#pragma once

#include "core/analysis/explain/explanations.h"

/// For a run whose operator joins.
namespace wmlab {

/// What became of a row and, if it missed a match or found none, why.
Explanation explainJoinedRow(const Run& run, std::size_t row);
/// Why a left and a right row did or did not join.
Explanation explainTwoRows(const Run& run, std::size_t left, std::size_t right);
Explanation explainMatch(const Run& run, std::size_t pair);

/// The row that a row should have joined, or came nearest to joining if it joined none.
std::optional<std::size_t> nearestMissedRow(const Run& run, std::size_t row);

} // namespace wmlab
