#include "core/sql/select.h"

#include "core/engine/operators/stage_type.h"
#include "core/sql/expressions.h"
#include "core/sql/windows.h"
#include "core/text/tr.h"

namespace wmlab::sql {
namespace {

bool startsClause(Tokens select, std::size_t place) {
    const Token& before = select[place - 1];
    const Tokens rest = select.subspan(place);
    // After a dot any word is a name, and IS DISTINCT FROM is a comparison.
    if (before.is(".") || (before.is("DISTINCT") && rest[0].is("FROM")))
        return false;
    return rest[0].isAny({"SELECT", "FROM", "WHERE", "HAVING", "WINDOW", "QUALIFY", "LIMIT", "FETCH"}) ||
           startsWith(rest, {"GROUP", "BY"}) || startsWith(rest, {"ORDER", "BY"});
}

struct SelectItem {
    Tokens expression;
    QString alias;
};

SelectItem selectItemOf(Tokens item) {
    const std::size_t size = item.size();
    if (size > 2 && item[size - 2].is("AS"))
        return {item.first(size - 2), item.back().text};
    const bool endsInBareAlias = size > 1 && item.back().isName() && item[size - 2].kind != Token::Kind::Symbol &&
                                 !item.back().isAny({"END", "NULL", "TRUE", "FALSE"}) &&
                                 !intervalOf(item.last(std::min<std::size_t>(size, 3)));
    return endsInBareAlias ? SelectItem{item.first(size - 1), item.back().text} : SelectItem{item};
}

bool hasAggregate(Tokens tokens) {
    for (std::size_t place = 0; place < tokens.size(); ++place) {
        const bool isCall = place + 1 < tokens.size() && tokens[place + 1].isGroup();
        if ((isCall && tokens[place].isAny({"COUNT", "SUM", "MIN", "MAX", "AVG"})) || hasAggregate(tokens[place].inner))
            return true;
    }
    return false;
}

/// Whether Flink may apply the condition before the last stage, although the query has it after that stage.
bool isPushedDown(const Relation& relation, Tokens condition) {
    if (relation.stages.empty() || relation.end || hasAggregate(condition))
        return false;
    if (isJoin(relation.stages.back().stage))
        return true;
    // After a window aggregation, only its keys still come from a table's column.
    std::vector<Attribute> columns;
    for (const QStringList& path : pathsIn(condition)) {
        if (const std::optional<Attribute> column = relation.resolve(path))
            columns.push_back(*column);
    }
    return !columns.empty() &&
           std::ranges::none_of(columns, [](const Attribute& each) { return each.origins.isEmpty(); });
}

void leaveOutFilter(Relation& relation, const char* keyword, Tokens condition) {
    const bool hasSubquery = mentions(condition, "SELECT");
    if (hasSubquery)
        relation.skipped = {condition[0].line, Tr::tr("a join by IN or EXISTS")};
    relation.leaveOut(condition[0].line, Tr::tr("Not run: the filter %1 %2").arg(keyword, excerptOf(condition)),
                      hasSubquery || isPushedDown(relation, condition) ? Matters::Always : Matters::BeforeAStage);
}

/// A deduplication keeps each row's time, so stages can follow it. No stage can follow any other use of OVER.
void applyOver(Relation& relation, Tokens expression) {
    const int line = expression[0].line;
    if (!mentions(expression, "ROW_NUMBER") && !mentions(expression, "RANK"))
        return relation.endAt({line, Tr::tr("an OVER aggregation"), {}, true});
    const Tokens over = expression.back().inner;
    const std::vector<QStringList> order =
        pathsIn(over.subspan(std::min(over.size(), find(over, {"ORDER", "BY"}) + 2)));
    const std::optional<Attribute> by = order.empty() ? std::nullopt : relation.resolve(order.front());
    if (relation.window && relation.stages.empty())
        relation.endAt({line, Tr::tr("a window Top-N"), {}, true});
    else if (by && by->isTime() && relation.stages.empty())
        relation.skip({line, Tr::tr("a deduplication"), Tr::tr("The lab keeps all rows.")});
    else
        relation.endAt({line, Tr::tr("a Top-N")});
}

/// GROUP BY may use the alias of a column of the result.
std::vector<Tokens> groupingKeys(const Relation& relation, Tokens groupBy, const std::vector<SelectItem>& items) {
    std::vector<Tokens> keys = split(groupBy);
    for (Tokens& key : keys) {
        const auto named = std::ranges::find(items, key[0].text, &SelectItem::alias);
        if (key.size() == 1 && key[0].isName() && named != items.end() && !relation.resolve({key[0].text}))
            key = named->expression;
    }
    return keys;
}

/// The stages compute one sum: of a column in the first window, and of that sum in each later one.
bool takeAsSum(Relation& relation, Tokens expression) {
    const auto arguments = argumentsOf(expression, "SUM");
    if (!arguments || arguments->size() != 1 || relation.end)
        return false;
    const Attribute column = relation.attributeOf(arguments->front());
    if (column.role == Attribute::Role::Sum)
        return true;
    if (relation.summed || column.isComputed || column.origins.isEmpty())
        return false;
    relation.summed = column;
    return true;
}

bool countsRows(Tokens expression) {
    const auto arguments = argumentsOf(expression, "COUNT");
    if (!arguments || arguments->size() != 1 || arguments->front().size() != 1)
        return false;
    const Token& argument = arguments->front()[0];
    return argument.is("*") || argument.kind == Token::Kind::Number;
}

/// The role of TUMBLE_START(…), HOP_ROWTIME(…) and the like.
std::optional<Attribute::Role> roleOfWindowProperty(Tokens expression) {
    using Role = Attribute::Role;
    if (expression.size() != 2 || !expression[1].isGroup())
        return std::nullopt;
    const QStringList words = expression[0].text.toUpper().split(u'_');
    if (words.size() != 2 || !QStringList{"TUMBLE", "HOP", "SESSION"}.contains(words[0]))
        return std::nullopt;
    if (words[1] == "ROWTIME")
        return Role::WindowTime;
    return words[1] == "PROCTIME" ? Role::ProcTime : Role::Plain;
}

Attribute resultColumn(Relation& relation, Tokens expression) {
    if (const std::optional<Attribute::Role> role = roleOfWindowProperty(expression))
        return {.role = *role};
    if (takeAsSum(relation, expression))
        return {.role = Attribute::Role::Sum};
    Attribute attribute = relation.attributeOf(expression);
    if (hasAggregate(expression))
        attribute.origins.clear();
    // If a later operator uses the value as a key, that operator is listed too, and matters.
    if (attribute.isComputed && !countsRows(expression) && !mentions(expression, "OVER"))
        relation.leaveOut(expression[0].line, Tr::tr("Not computed: %1").arg(excerptOf(expression)),
                          mentions(expression, "SELECT") ? Matters::Always : Matters::Never);
    return attribute;
}

void project(Relation& relation, const std::vector<SelectItem>& items) {
    std::vector<Attribute> attributes;
    for (const SelectItem& item : items) {
        const Tokens expression = item.expression;
        if (expression.back().is("*")) {
            const QString table = expression.size() < 3 ? QString() : expression[expression.size() - 3].text;
            std::ranges::copy_if(relation.attributes, std::back_inserter(attributes), [&](const Attribute& each) {
                return table.isEmpty() || each.qualifier.compare(table, Qt::CaseInsensitive) == 0;
            });
            continue;
        }
        attributes.push_back(resultColumn(relation, expression));
        if (!item.alias.isEmpty())
            attributes.back().name = item.alias;
    }
    relation.attributes = std::move(attributes);
}

} // namespace

Clauses::Clauses(Tokens select) {
    std::size_t first = 0;
    for (std::size_t place = 1; place <= select.size(); ++place) {
        if (place == select.size() || startsClause(select, place)) {
            m_clauses.push_back(select.subspan(first, place - first));
            first = place;
        }
    }
}

Tokens Clauses::take(std::initializer_list<const char*> keywords) {
    // A second SELECT is another query, whose semicolon is missing.
    for (auto clause = m_clauses.begin(); clause != m_clauses.end(); ++clause) {
        if (startsWith(*clause, keywords)) {
            const Tokens body = clause->subspan(keywords.size());
            m_clauses.erase(clause);
            return body;
        }
        if (startsWith(*clause, {"SELECT"}))
            break;
    }
    return {};
}

void applySelect(Relation& relation, const std::vector<Tokens>& where, Tokens list, Clauses clauses) {
    for (const Tokens condition : where)
        leaveOutFilter(relation, "WHERE", condition);
    if (!list.empty() && list[0].kind == Token::Kind::Hint) {
        relation.leaveOut(list.first(1), Matters::Never);
        list = list.subspan(1);
    }
    take(list, {"ALL"});
    const Tokens distinct = startsWith(list, {"DISTINCT"}) ? list.first(1) : Tokens();
    std::vector<SelectItem> items;
    std::ranges::transform(split(list.subspan(distinct.size())), std::back_inserter(items), selectItemOf);

    const Tokens groups = clauses.take({"GROUP", "BY"});
    if (!groups.empty()) {
        groupBy(relation, groupingKeys(relation, groups, items), groups[0].line);
        relation.leaveOut(distinct, Matters::BeforeAStage);
    } else if (!distinct.empty()) {
        std::vector<Tokens> keys;
        std::ranges::transform(items, std::back_inserter(keys), &SelectItem::expression);
        groupBy(relation, keys, distinct[0].line);
    } else if (hasAggregate(list) && !mentions(list, "OVER")) {
        groupBy(relation, {}, list[0].line);
    }
    for (const Tokens condition : conjunctsOf(clauses.take({"HAVING"})))
        leaveOutFilter(relation, "HAVING", condition);
    for (const SelectItem& item : items) {
        if (mentions(item.expression, "OVER"))
            applyOver(relation, item.expression);
    }
    for (const Tokens clause : clauses.rest())
        relation.leaveOut(clause, Matters::BeforeAStage);
    project(relation, items);
}

} // namespace wmlab::sql
