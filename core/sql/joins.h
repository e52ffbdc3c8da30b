#pragma once

#include "core/sql/relation.h"

namespace wmlab::sql {

struct JoinClause {
    enum class Kind { Inner, Left, Right, Full };

    Kind kind = Kind::Inner;
    int line = 0;
    /// After FOR SYSTEM_TIME AS OF.
    Tokens asOf;
    /// The parts of ON, and the columns of USING.
    std::vector<Tokens> conditions;
    std::vector<Tokens> shared;
};

/// An inner join takes those of `where` that it can use out of that list.
Relation joined(Relation left, Relation right, const JoinClause& clause, std::vector<Tokens>& where);

} // namespace wmlab::sql
