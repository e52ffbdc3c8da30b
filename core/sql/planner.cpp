#include "core/sql/planner.h"

#include "core/base/limits.h"
#include "core/sql/expressions.h"
#include "core/sql/joins.h"
#include "core/sql/windows.h"
#include "core/text/tr.h"

namespace wmlab::sql {
namespace {

constexpr std::size_t kMostWork = 20'000'000;

std::size_t weightOf(const Relation& relation) {
    return 50 + (relation.attributes.size() + relation.notes.size()) * (10 + relation.scans.size());
}

/// From after the keywords up to the next clause.
Tokens clauseOf(Tokens select, std::initializer_list<const char*> keywords) {
    Tokens rest = select.subspan(find(select, keywords));
    // IS DISTINCT FROM starts no clause.
    while (!rest.empty() && rest.data() > select.data() && rest[0].is("FROM") && (rest.data() - 1)->is("DISTINCT"))
        rest = rest.subspan(1 + find(rest.subspan(1), keywords));
    if (!take(rest, keywords))
        return rest;
    for (const char* next : {"WHERE", "HAVING", "WINDOW", "QUALIFY", "LIMIT", "FETCH"})
        rest = rest.first(find(rest, {next}));
    return rest.first(std::min(find(rest, {"GROUP", "BY"}), find(rest, {"ORDER", "BY"})));
}

struct SelectItem {
    Tokens expression;
    QString alias;
};

SelectItem selectItemOf(Tokens item) {
    const std::size_t size = item.size();
    if (size > 2 && item[size - 2].is("AS"))
        return {item.first(size - 2), item.back().text};
    if (size > 1 && item.back().isName() && item[size - 2].kind != Token::Kind::Symbol &&
        !item.back().isAny({"END", "NULL", "TRUE", "FALSE"}) && !intervalOf(item.last(std::min<std::size_t>(size, 3))))
        return {item.first(size - 1), item.back().text};
    return {item};
}

/// An OVER window ends what is modelled, unless it only removes duplicates before the first stage.
void applyOver(Relation& relation, Tokens expression) {
    const int line = expression[0].line;
    if (!mentions(expression, "ROW_NUMBER") && !mentions(expression, "RANK"))
        return relation.endAt({line, Tr::tr("an OVER aggregation")});
    const Tokens over = expression.back().inner;
    const std::vector<QStringList> order =
        pathsIn(over.subspan(std::min(over.size(), find(over, {"ORDER", "BY"}) + 2)));
    const std::optional<Attribute> by = order.empty() ? std::nullopt : relation.resolve(order.front());
    if (!by || !by->isTime() || relation.window || !relation.stages.empty())
        return relation.endAt(
            {line, relation.window && relation.stages.empty() ? Tr::tr("a window Top-N") : Tr::tr("a Top-N")});
    relation.passed = {line, Tr::tr("a deduplication"), Tr::tr("All its rows are kept.")};
    relation.passOver(*relation.passed);
}

void project(Relation& relation, const std::vector<SelectItem>& items) {
    std::vector<Attribute> attributes;
    for (const auto& [expression, alias] : items) {
        if (expression.back().is("*")) {
            std::ranges::copy_if(relation.attributes, std::back_inserter(attributes), [&](const Attribute& each) {
                return expression.size() < 3 ||
                       each.qualifier.compare(expression[expression.size() - 3].text, Qt::CaseInsensitive) == 0;
            });
            continue;
        }
        Attribute& attribute = attributes.emplace_back(relation.attributeOf(expression));
        attribute.name = alias.isEmpty() ? attribute.name : alias;
        if (expression.size() == 2 && expression[0].text.endsWith("_ROWTIME", Qt::CaseInsensitive))
            attribute.role = Attribute::Role::WindowTime;
        else if (expression.size() == 2 && expression[0].text.endsWith("_PROCTIME", Qt::CaseInsensitive))
            attribute.role = Attribute::Role::ProcTime;
        if (!relation.summed && argumentsOf(expression, "SUM"))
            relation.summed = attribute;
    }
    relation.attributes = std::move(attributes);
}

void rename(Relation& relation, const Token* names) {
    const std::vector<Tokens> list = names != nullptr ? split(names->inner) : std::vector<Tokens>();
    for (std::size_t index = 0; index < std::min(list.size(), relation.attributes.size()); ++index)
        relation.attributes[index].name = list[index][0].text;
}

void unite(Relation& all, const Relation& next, int line) {
    if (all.stages.empty() && !all.end && (next.end || !next.stages.empty()))
        all = next;
    if (all.end || !all.stages.empty())
        return all.endAt({line, Tr::tr("a UNION ALL of a stage's results")});
    if (all.scans.size() + next.scans.size() > limits::kStreams)
        throw errorAt(line, Tr::tr("The UNION ALL is past the limit of 64 tables. Use fewer."));
    const auto extend = [&](Attribute& attribute, const Attribute& other) {
        attribute.origins.resize(std::ssize(all.scans));
        attribute.origins += other.origins;
        attribute.role = attribute.role == other.role ? attribute.role : Attribute::Role::Plain;
    };
    for (std::size_t index = 0; index < std::min(all.attributes.size(), next.attributes.size()); ++index)
        extend(all.attributes[index], next.attributes[index]);
    if (all.time && next.time)
        extend(*all.time, *next.time);
    if (all.window && (!next.window || all.window->stage != next.window->stage))
        all.window.reset();
    all.scans.insert(all.scans.end(), next.scans.begin(), next.scans.end());
    all.notes.insert(all.notes.end(), next.notes.begin(), next.notes.end());
}

/// Where the next item of a FROM clause is joined on.
std::size_t findJoin(Tokens from) {
    for (std::size_t place = 0; place < from.size(); ++place) {
        const bool isCall = place + 1 < from.size() && from[place + 1].isGroup();
        if ((place == 0 || !from[place - 1].is(".")) &&
            (from[place].isAny({",", "JOIN", "INNER", "FULL", "CROSS", "NATURAL"}) ||
             (from[place].isAny({"LEFT", "RIGHT"}) && !isCall)))
            return place;
    }
    return from.size();
}

JoinClause takeJoin(Tokens& from) {
    JoinClause clause{.line = from[0].line};
    if (take(from, {","}))
        return clause;
    for (; !from.empty() && !take(from, {"JOIN"}); from = from.subspan(1))
        clause.kind = from[0].is("LEFT")    ? JoinClause::Kind::Left
                      : from[0].is("RIGHT") ? JoinClause::Kind::Right
                      : from[0].is("FULL")  ? JoinClause::Kind::Full
                                            : clause.kind;
    return clause;
}

bool isWindowCall(Tokens tokens) {
    return tokens.size() >= 2 && isWindowFunction(tokens[0]) && tokens[1].isGroup();
}

/// UNNEST and other table functions make rows of each row, and leave them its time.
bool isCorrelated(Tokens item) {
    take(item, {"LATERAL"});
    return startsWith(item, {"UNNEST"}) ||
           (startsWith(item, {"TABLE"}) && item.size() > 1 && item[1].isGroup() && !isWindowCall(item[1].inner));
}

} // namespace

void Planner::spend(std::size_t work, int line) {
    m_work += work;
    if (m_work > kMostWork)
        throw errorAt(
            line,
            Tr::tr(
                "The script is too involved to follow. Keep only the query, and the tables and views that it uses."));
}

const Planner::Entry& Planner::entry(const QString& name, int line) const {
    const auto found = m_names.find(name.toLower());
    if (found == m_names.end())
        throw errorAt(
            line,
            Tr::tr("The script does not create %1 before this line, so its time is not known. Add its CREATE TABLE.")
                .arg(name));
    if (const auto* error = std::get_if<InputError>(&found->second))
        throw InputError(*error);
    return found->second;
}

const Table& Planner::table(const QString& name, int line) const {
    const auto* found = std::get_if<std::shared_ptr<const Table>>(&entry(name, line));
    if (found == nullptr)
        throw errorAt(line, Tr::tr("%1 is a view, and a table is needed here.").arg(name));
    return **found;
}

Relation Planner::plan(Tokens query, const Token* names) {
    Relation relation = plan(query);
    rename(relation, names);
    return relation;
}

Relation Planner::plan(Tokens query) {
    query = unwrapped(query);
    if (startsWith(query, {"WITH"}))
        return planWith(query);
    std::optional<Relation> all;
    for (const Token* operation = nullptr;;) {
        const std::size_t end = std::min({find(query, {"UNION"}), find(query, {"INTERSECT"}), find(query, {"EXCEPT"})});
        const Relation next = end > 0 && query[0].isGroup() ? plan(query.first(1)) : planSelect(query.first(end));
        spend(query.size() + weightOf(next), end > 0 ? query[0].line : 1);
        if (!all)
            all = next;
        else if (operation->is("UNION") && (operation + 1)->is("ALL"))
            unite(*all, next, operation->line);
        else
            all->endAt({operation->line, operation->text.toUpper()});
        if (end + 1 >= query.size())
            return *all;
        operation = &query[end];
        query = query.subspan(end + 1);
        take(query, {"ALL"});
    }
}

Relation Planner::planWith(Tokens query) {
    const int line = query[0].line;
    const std::map<QString, Entry> outer = m_names;
    spend(10 * outer.size(), line);
    try {
        for (bool more = take(query, {"WITH"}); more; more = take(query, {","})) {
            const std::size_t as = find(query, {"AS"});
            if (as == 0 || as + 1 >= query.size() || !query[as + 1].isGroup())
                throw errorAt(line, Tr::tr("The WITH clause is not whole. Write it as in WITH name AS (SELECT …)."));
            define(query[0].text,
                   std::make_shared<const Relation>(plan(query[as + 1].inner, as > 1 ? &query[1] : nullptr)));
            query = query.subspan(as + 2);
        }
        if (startsWith(query, {"WITH"}))
            throw errorAt(query[0].line,
                          Tr::tr("The WITH clause is not whole. Write it as in WITH name AS (SELECT …)."));
        Relation relation = plan(query);
        m_names = outer;
        return relation;
    } catch (const InputError&) {
        m_names = outer;
        throw;
    }
}

Relation Planner::planSelect(Tokens select) {
    const int line = select.empty() ? 1 : select[0].line;
    if (Tokens table = select; take(table, {"TABLE"}))
        return planSource(table);
    const Tokens from = clauseOf(select, {"FROM"});
    if (!startsWith(select, {"SELECT"}) || from.empty())
        return {.end = Construct{line, Tr::tr("a query that reads no table")}};
    std::vector<Tokens> where = conjunctsOf(clauseOf(select, {"WHERE"}));
    Relation relation = planFrom(from, where);
    // Each name is looked up among the attributes.
    spend(static_cast<std::size_t>(select.back().end - select.front().begin) * (1 + relation.attributes.size() / 16),
          line);
    if (!where.empty()) {
        relation.passOver({where[0][0].line, Tr::tr("the WHERE clause")});
        if (std::ranges::any_of(where, [](Tokens each) { return mentions(each, "SELECT"); }))
            relation.passed = {where[0][0].line, Tr::tr("a join by IN or EXISTS")};
    }
    Tokens list = select.subspan(1, static_cast<std::size_t>(from.data() - select.data()) - 2);
    list = list.subspan(!list.empty() && list[0].kind == Token::Kind::Hint ? 1 : 0);
    const bool isDistinct = take(list, {"DISTINCT"});
    std::vector<SelectItem> items;
    std::ranges::transform(split(list), std::back_inserter(items), selectItemOf);
    spend(items.size() * (mentions(list, "*") ? relation.attributes.size() : 1), line);

    const Tokens groups = clauseOf(select, {"GROUP", "BY"});
    std::vector<Tokens> keys = split(groups);
    for (Tokens& key : keys) {
        const auto named = std::ranges::find(items, key[0].text, &SelectItem::alias);
        if (key.size() == 1 && key[0].isName() && named != items.end() && !relation.resolve({key[0].text}))
            key = named->expression;
    }
    const bool hasOver = mentions(list, "OVER");
    for (const SelectItem& item : items) {
        if (isDistinct && groups.empty())
            keys.push_back(item.expression);
        if (mentions(item.expression, "OVER") && keys.empty())
            applyOver(relation, item.expression);
    }
    if (!keys.empty() || (!hasOver && (mentions(list, "COUNT") || mentions(list, "SUM"))))
        groupBy(relation, keys, groups.empty() ? line : groups[0].line);
    if (hasOver && !keys.empty())
        relation.endAt({line, Tr::tr("an OVER aggregation")});
    for (const char* clause : {"HAVING", "QUALIFY", "ORDER", "LIMIT"}) {
        if (const std::size_t place = find(select, {clause}); place < select.size())
            relation.passOver(
                {select[place].line, QByteArray(clause) == "ORDER" ? QString("ORDER BY") : QString(clause)});
    }
    project(relation, items);
    return relation;
}

Relation Planner::planFrom(Tokens from, std::vector<Tokens>& where) {
    Tokens asOf;
    Tokens item = from.first(findJoin(from));
    from = from.subspan(item.size());
    Relation relation = planItem(item, asOf);
    while (!from.empty()) {
        JoinClause clause = takeJoin(from);
        item = from.first(findJoin(from));
        from = from.subspan(item.size());
        if (isCorrelated(item)) {
            relation.passed = {clause.line, Tr::tr("a table function"), Tr::tr("Each row counts once.")};
            relation.passOver(*relation.passed);
            continue;
        }
        // What follows the last stage need not be known.
        if (relation.end) {
            relation.passOver({clause.line, Tr::tr("a further join")});
            continue;
        }
        const std::size_t length = item.empty() ? 0 : static_cast<std::size_t>(item.back().end - item.front().begin);
        Relation right = planItem(item, clause.asOf);
        if (take(item, {"ON"}))
            clause.conditions = conjunctsOf(item);
        else if (take(item, {"USING"}) && !item.empty())
            clause.shared = split(item[0].inner);
        const std::size_t attributes = relation.attributes.size() + right.attributes.size();
        spend(weightOf(relation) + (length + 16 * where.size()) * (1 + attributes / 16), clause.line);
        relation = joined(std::move(relation), std::move(right), clause, where);
    }
    return relation;
}

Relation Planner::planItem(Tokens& item, Tokens& asOf) {
    Relation relation = planSource(item);
    if (take(item, {"FOR", "SYSTEM_TIME", "AS", "OF"})) {
        const Tokens rest = item;
        takePath(item);
        item = item.subspan(!item.empty() && item[0].isGroup() ? 1 : 0);
        asOf = rest.first(rest.size() - item.size());
    }
    if (const std::size_t place = find(item, {"MATCH_RECOGNIZE"}); place < item.size())
        relation.endAt({item[place].line, "MATCH_RECOGNIZE"});
    take(item, {"AS"});
    if (!item.empty() && item[0].isName() && !item[0].isAny({"ON", "USING"})) {
        for (Attribute& attribute : relation.attributes)
            attribute.qualifier = item[0].text;
        const bool hasNames = item.size() > 1 && item[1].isGroup();
        rename(relation, hasNames ? &item[1] : nullptr);
        item = item.subspan(hasNames ? 2 : 1);
    }
    return relation;
}

Relation Planner::planSource(Tokens& item) {
    const int line = item.empty() ? 1 : item[0].line;
    const auto planTable = [this](Tokens table) { return planSource(table); };
    take(item, {"LATERAL"});
    if (item.size() > 1 && item[1].isGroup())
        take(item, {"TABLE"});
    if (isWindowCall(item)) {
        const Tokens call = std::exchange(item, item.subspan(2));
        return windowedBy(call[0], call[1], planTable);
    }
    if (!item.empty() && item[0].isGroup()) {
        const Tokens inner = std::exchange(item, item.subspan(1))[0].inner;
        const Tokens first = unwrapped(inner.first(std::min<std::size_t>(inner.size(), 1)));
        std::vector<Tokens> noWhere;
        return first.empty() || first[0].isAny({"SELECT", "WITH", "VALUES"}) ? plan(inner) : planFrom(inner, noWhere);
    }
    const QStringList path = takePath(item);
    if (path.isEmpty() || (!item.empty() && item[0].isGroup()))
        return {.end = Construct{line, path.isEmpty() ? Tr::tr("a query that reads no table")
                                                      : Tr::tr("the table function %1").arg(path.back())}};
    Options hints;
    for (; !item.empty() && item[0].kind == Token::Kind::Hint; item = item.subspan(1)) {
        for (const Tokens hint : split(item[0].inner)) {
            if (argumentsOf(hint, "OPTIONS"))
                hints.merge(optionsOf(unwrapped(hint)[1].inner));
        }
    }
    const Entry& found = entry(path.back(), line);
    const auto* table = std::get_if<std::shared_ptr<const Table>>(&found);
    Relation relation =
        table != nullptr ? relationOf({*table, hints}) : *std::get<std::shared_ptr<const Relation>>(found);
    spend(weightOf(relation), line);
    for (Attribute& attribute : relation.attributes)
        attribute.qualifier = path.back();
    return relation;
}

} // namespace wmlab::sql
