#pragma once

#include "core/formats/sql/tokens.h"

namespace wmlab::sql {

/// Splits a script at semicolons. Tutorials often leave those out, so it also splits before a keyword that can only
/// start a statement.
std::vector<Tokens> statementsOf(Tokens script);

/// Whether it is a SELECT, a WITH, an INSERT or an EXPLAIN.
bool isQueryStatement(Tokens statement);

} // namespace wmlab::sql
