#pragma once

#include "core/sql/relation.h"

namespace wmlab::sql {

/// A SELECT, cut into its clauses.
class Clauses {
public:
    explicit Clauses(Tokens select);

    /// Removes the clause, and returns what follows its keywords. Empty if there is no such clause.
    Tokens take(std::initializer_list<const char*> keywords);
    /// The clauses that nobody has taken, with their keywords.
    const std::vector<Tokens>& rest() const { return m_clauses; }

private:
    std::vector<Tokens> m_clauses;
};

/// Applies all that comes after FROM: the conditions of WHERE that no join has used, the other clauses, and the list
/// of columns.
void applySelect(Relation& relation, const std::vector<Tokens>& where, Tokens list, Clauses clauses);

} // namespace wmlab::sql
