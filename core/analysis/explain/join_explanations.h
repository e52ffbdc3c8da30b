#pragma once

#include "core/analysis/explain/explanations.h"

/// For a run whose stage joins.
namespace wmlab {

/// What became of a row and, if it missed a partner or found none, why.
Explanation explainJoinedRow(const Run& run, std::size_t row);
/// Why a left and a right row did or did not join.
Explanation explainTwoRows(const Run& run, std::size_t left, std::size_t right);
Explanation explainPair(const Run& run, std::size_t pair);

/// The row that a row should have joined, or came nearest to joining if it joined none.
std::optional<std::size_t> wouldBePartner(const Run& run, std::size_t row);

} // namespace wmlab
