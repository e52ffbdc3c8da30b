#pragma once

#include "core/formats/sql/options.h"

#include <memory>

namespace wmlab::sql {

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
    QStringList primaryKey;
    /// The ALTER TABLE statements whose change was not understood.
    std::vector<Tokens> ignoredChanges;

    /// Null if there is none.
    const ColumnDefinition* column(const QString& columnName) const;
    /// Adds or replaces columns, constraints and a WATERMARK clause, which have commas between them. Throws InputError.
    void define(Tokens elements);
    /// Adds what `LIKE base (choices)` gives, unless the table defines it itself.
    void inherit(const Table& base, Tokens choices);

private:
    void defineWatermark(Tokens clause);
    void defineColumn(Tokens element);
};

} // namespace wmlab::sql
