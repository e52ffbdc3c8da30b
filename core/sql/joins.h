#pragma once

#include "core/sql/relation.h"

namespace wmlab::sql {

struct JoinClause {
    enum class Kind { Inner, Left, Right, Full };

    Kind kind = Kind::Inner;
    int line = 0;
    /// The words up to JOIN, if one of them is not known, such as NATURAL.
    Tokens unknownWords;
    /// After FOR SYSTEM_TIME AS OF.
    Tokens asOf;
    /// The parts of ON, and the columns of USING.
    std::vector<Tokens> conditions;
    std::vector<Tokens> shared;
};

/// An inner join removes the conditions that it uses from `where`.
Relation joined(Relation left, Relation right, const JoinClause& clause, std::vector<Tokens>& where);

} // namespace wmlab::sql
