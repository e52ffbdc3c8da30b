#pragma once

#include "core/sql/relation.h"

#include <variant>

namespace wmlab::sql {

/// Turns queries into relations, by the tables and views that a script has made so far.
class Planner {
public:
    /// A view that does not read is kept as its error, which counts only if it is used.
    using Entry = std::variant<std::shared_ptr<const Table>, std::shared_ptr<const Relation>, InputError>;

    void define(const QString& name, Entry entry) { m_names.insert_or_assign(name.toLower(), std::move(entry)); }
    /// Throws InputError if it is not there, or is a view.
    const Table& table(const QString& name, int line) const;

    /// Throws InputError.
    Relation plan(Tokens query);
    /// The same, with the columns renamed by the list, if there is one.
    Relation plan(Tokens query, const Token* names);

    /// Counts work, and throws InputError past a limit. Views of views can double it with each line.
    void spend(std::size_t work, int line);

private:
    const Entry& entry(const QString& name, int line) const;
    Relation planWith(Tokens query);
    Relation planSelect(Tokens select);
    Relation planFrom(Tokens from, std::vector<Tokens>& where);
    /// These take what they read off the front. `asOf` gets what follows FOR SYSTEM_TIME AS OF.
    Relation planItem(Tokens& item, Tokens& asOf);
    Relation planSource(Tokens& item);

    std::map<QString, Entry> m_names;
    std::size_t m_work = 0;
};

} // namespace wmlab::sql
