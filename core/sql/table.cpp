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

Options optionsOf(Tokens tokens) {
    Options options;
    for (const Tokens option : split(tokens)) {
        const std::size_t equals = find(option, {"="});
        QString key;
        for (const Token& part : option.first(equals))
            key += part.text;
        if (equals + 1 < option.size())
            options[key.toLower()] = &option[equals + 1];
    }
    return options;
}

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
    for (Tokens element : elementsOf(elements)) {
        const int elementLine = element[0].line;
        if (const std::size_t word = find(element, {"FOR"});
            element[0].is("WATERMARK") && word <= 2 && word < element.size()) {
            element = element.subspan(word + 1);
            rowTime = takePath(element).join(u'.');
            if (rowTime.isEmpty() || !take(element, {"AS"}) || element.empty())
                throw errorAt(
                    elementLine,
                    Tr::tr(
                        "The WATERMARK clause is not whole. Write it as in WATERMARK FOR ts AS ts - INTERVAL '5' SECOND."));
            watermark = element;
        } else if (element.size() > 1 && element[0].isName() &&
                   !element[0].isAny({"PRIMARY", "CONSTRAINT", "UNIQUE"})) {
            columns.push_back(columnOf(element));
        }
        if (columns.size() > kMostTableColumns)
            throw errorAt(elementLine,
                          Tr::tr("The table is past the limit of 4,096 columns. Keep those that the query uses."));
    }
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
    if (includes("OPTIONS"))
        options.insert(base.options.begin(), base.options.end());
}

} // namespace wmlab::sql
