#pragma once

#include "core/sql/tokens.h"

#include <map>
#include <memory>

namespace wmlab::sql {

/// By key, the token that has the value.
using Options = std::map<QString, const Token*>;
/// From `'key' = 'value', …`.
Options optionsOf(Tokens tokens);

struct ColumnDefinition {
    enum class Kind { Physical, Computed, Metadata };

    QString name;
    Kind kind;
    /// Its type or, if it is computed, its expression.
    Tokens definition;
    QString metadataKey;
};

/// What CREATE TABLE says. It points into the script's tokens.
struct Table {
    QString name;
    int line = 0;
    std::vector<ColumnDefinition> columns;
    /// Both are empty if there is no WATERMARK clause.
    QString rowTime;
    Tokens watermark;
    Options options;
    /// The brackets after WITH, or null.
    const Token* with = nullptr;

    /// Null if there is none.
    const ColumnDefinition* column(const QString& columnName) const;
    /// Takes columns, constraints and a WATERMARK clause, with commas between them. Throws InputError.
    void define(Tokens elements);
    /// Takes what `LIKE base (choices)` gives and it does not have itself.
    void inherit(const Table& base, Tokens choices);
};

} // namespace wmlab::sql
