#include "core/sql/table.h"

#include "core/text/tr.h"

namespace wmlab::sql {
namespace {

constexpr std::size_t kMostTableColumns = 4096;

/// Splits at commas, but not those within a type such as MAP<STRING, INT>.
std::vector<Tokens> elementsOf(Tokens tokens) {
    std::vector<Tokens> elements;
    int depth = 0;
    std::size_t first = 0;
    for (std::size_t place = 0; place <= tokens.size(); ++place) {
        if (place == tokens.size() || (depth == 0 && tokens[place].is(","))) {
            if (place > first)
                elements.push_back(tokens.subspan(first, place - first));
            first = place + 1;
        } else if (place > 0 && tokens[place].is("<") && tokens[place - 1].isAny({"ROW", "MAP", "ARRAY", "MULTISET"})) {
            ++depth;
        } else if (depth > 0 && tokens[place].is(">")) {
            --depth;
        }
    }
    return elements;
}

ColumnDefinition columnOf(Tokens element) {
    ColumnDefinition column{element[0].text, ColumnDefinition::Kind::Physical, element.subspan(1)};
    if (const std::size_t size = element.size(); size > 3 && element[size - 2].is("COMMENT"))
        column.definition = element.subspan(1, size - 3);
    if (take(column.definition, {"AS"})) {
        column.kind = ColumnDefinition::Kind::Computed;
    } else if (Tokens rest = column.definition.subspan(find(column.definition, {"METADATA"}));
               take(rest, {"METADATA"})) {
        column.kind = ColumnDefinition::Kind::Metadata;
        column.metadataKey = take(rest, {"FROM"}) && !rest.empty() ? rest[0].text : column.name;
    }
    return column;
}

} // namespace

const ColumnDefinition* Table::column(const QString& columnName) const {
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const ColumnDefinition& each : columns) {
            if (each.name.compare(columnName, sensitivity) == 0)
                return &each;
        }
    }
    return nullptr;
}

void Table::define(Tokens elements) {
    for (const Tokens element : elementsOf(elements)) {
        // The clause may have a name: WATERMARK wm FOR ts AS …
        const bool isWatermark =
            element[0].is("WATERMARK") && mentions(element.first(std::min<std::size_t>(element.size(), 3)), "FOR");
        if (isWatermark) {
            defineWatermark(element);
        } else if (element[0].isAny({"PRIMARY", "CONSTRAINT"})) {
            const std::size_t list = find(element, {"KEY"}) + 1;
            primaryKey.clear();
            for (const Tokens name : list < element.size() ? split(element[list].inner) : std::vector<Tokens>())
                primaryKey << name[0].text;
        } else if (element.size() > 1 && element[0].isName() && !element[0].is("UNIQUE")) {
            defineColumn(element);
        }
    }
}

void Table::defineWatermark(Tokens clause) {
    Tokens rest = clause.subspan(find(clause, {"FOR"}));
    take(rest, {"FOR"});
    rowTime = takePath(rest).join(u'.');
    const bool hasAs = take(rest, {"AS"});
    if (rowTime.isEmpty() || !hasAs || rest.empty())
        throw errorAt(
            clause[0].line,
            Tr::tr(
                "The WATERMARK clause is incomplete. Write it like this: WATERMARK FOR ts AS ts - INTERVAL '5' SECOND."));
    watermark = rest;
}

void Table::defineColumn(Tokens element) {
    const ColumnDefinition defined = columnOf(element);
    if (const auto old = std::ranges::find(columns, defined.name, &ColumnDefinition::name); old != columns.end())
        *old = defined;
    else
        columns.push_back(defined);
    if (find(element, {"PRIMARY", "KEY"}) < element.size())
        primaryKey = {defined.name};
    if (columns.size() > kMostTableColumns)
        throw errorAt(
            element[0].line,
            Tr::tr("The table has more than the limit of 4,096 columns. Keep only the columns that the query uses."));
}

void Table::inherit(const Table& base, Tokens choices) {
    const auto has = [&](const char* way, const char* part) { return find(choices, {way, part}) < choices.size(); };
    const auto includes = [&](const char* part) {
        return has("INCLUDING", part) || has("OVERWRITING", part) ||
               (!has("EXCLUDING", part) && !has("EXCLUDING", "ALL"));
    };
    std::vector<ColumnDefinition> all;
    std::ranges::copy_if(base.columns, std::back_inserter(all), [&](const ColumnDefinition& each) {
        return column(each.name) == nullptr &&
               (each.kind == ColumnDefinition::Kind::Physical ||
                includes(each.kind == ColumnDefinition::Kind::Computed ? "GENERATED" : "METADATA"));
    });
    columns.insert(columns.begin(), all.begin(), all.end());
    if (rowTime.isEmpty() && includes("WATERMARKS")) {
        rowTime = base.rowTime;
        watermark = base.watermark;
    }
    if (primaryKey.isEmpty() && includes("CONSTRAINTS"))
        primaryKey = base.primaryKey;
    ignoredChanges = base.ignoredChanges;
    if (includes("OPTIONS"))
        options.insert(base.options.begin(), base.options.end());
}

} // namespace wmlab::sql
