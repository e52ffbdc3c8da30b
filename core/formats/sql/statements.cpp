#include "core/formats/sql/statements.h"

namespace wmlab::sql {
namespace {

/// Whether the first token of `rest` starts a new statement after `statement`, which is not empty.
bool startsStatement(Tokens statement, Tokens rest, bool hasSeenAs) {
    const Token& token = rest[0];
    if (token.isAny({"CREATE", "INSERT"}))
        return !statement.back().isAny({"SHOW", "."});
    if (token.is("SET")) {
        const bool hasQuotedKey = rest.size() > 1 && rest[1].kind == Token::Kind::String;
        return hasQuotedKey || (statement[0].is("SET") && token.line > statement.back().line);
    }
    // After AS, the SELECT is the body of a view.
    return token.is("SELECT") && statement[0].isAny({"CREATE", "SET"}) && !hasSeenAs;
}

} // namespace

std::vector<Tokens> statementsOf(Tokens script) {
    std::vector<Tokens> statements;
    for (Tokens rest : split(script, ";")) {
        bool hasSeenAs = false;
        for (std::size_t size = 1; size < rest.size(); ++size) {
            hasSeenAs = hasSeenAs || rest[size].is("AS");
            if (startsStatement(rest.first(size), rest.subspan(size), hasSeenAs)) {
                statements.push_back(rest.first(size));
                rest = rest.subspan(size);
                size = 0;
                hasSeenAs = false;
            }
        }
        statements.push_back(rest);
    }
    return statements;
}

bool isQueryStatement(Tokens statement) {
    return statement[0].isGroup() || statement[0].isAny({"SELECT", "WITH", "INSERT", "EXPLAIN"});
}

} // namespace wmlab::sql
