#include "core/sql/windows.h"

#include "core/sql/expressions.h"
#include "core/text/tr.h"

namespace wmlab::sql {
namespace {

struct Parameter {
    const char* name;
    Millis Stage::*value;
};

/// Its durations, in the order in which SQL takes them.
std::pair<StageKind, std::vector<Parameter>> signatureOf(const Token& name) {
    constexpr Parameter kSize{"size", &Stage::size};
    constexpr Parameter kOffset{"offset", &Stage::offset};
    if (name.is("TUMBLE"))
        return {StageKind::Tumbling, {kSize, kOffset}};
    if (name.is("HOP"))
        return {StageKind::Sliding, {{"slide", &Stage::slide}, kSize, kOffset}};
    if (name.is("CUMULATE"))
        return {StageKind::Cumulate, {{"step", &Stage::step}, kSize, kOffset}};
    return {StageKind::Session, {{"gap", &Stage::gap}}};
}

bool isNamedArgument(Tokens argument) {
    return argument.size() > 2 && argument[1].is("=>");
}

/// Removes the argument that is given as `NAME => …`, or else the next one, and returns its value. Empty if none.
Tokens takeArgument(std::vector<Tokens>& arguments, const char* name) {
    const auto found = std::ranges::find_if(arguments, [name](Tokens argument) {
        return !isNamedArgument(argument) || argument[0].text.compare(name, Qt::CaseInsensitive) == 0;
    });
    if (found == arguments.end())
        return {};
    const Tokens value = isNamedArgument(*found) ? found->subspan(2) : *found;
    arguments.erase(found);
    return value;
}

/// `durations` are the arguments of the call `name` that remain after the table and the time.
PlannedStage windowOf(Relation& relation, const Token& name, const Token& call, std::vector<Tokens> durations) {
    const auto [kind, parameters] = signatureOf(name);
    PlannedStage window{{.kind = kind}, name.line};
    for (const Parameter& parameter : parameters) {
        const Tokens argument = takeArgument(durations, parameter.name);
        if (argument.empty() && parameter.value == &Stage::offset) {
            const qsizetype end = call.inner.back().end;
            window.anchors.insert({parameter.name, {.begin = end, .end = end, .isMissing = true}});
            continue;
        }
        const std::optional<Millis> duration = intervalOf(argument);
        if (!duration)
            throw errorAt(name.line, Tr::tr("%1 needs its %2 as an interval, such as INTERVAL '10' SECOND.")
                                         .arg(name.text.toUpper(), QString(parameter.name).toUpper()));
        window.stage.*parameter.value = *duration;
        window.anchors.insert({parameter.name, anchorOf(argument)});
    }
    for (const Tokens unknown : durations)
        relation.leaveOut(unknown, Matters::Always);
    return window;
}

/// Splits at commas, apart from those of `PARTITION BY a, b` before the time column.
std::vector<Tokens> argumentsOfWindowFunction(Tokens tokens) {
    std::vector<Tokens> arguments = split(tokens);
    const auto startsArgument = [](Tokens each) { return isNamedArgument(each) || each[0].is("DESCRIPTOR"); };
    while (arguments.size() > 1 && mentions(arguments[0], "PARTITION") && !startsArgument(arguments[1])) {
        arguments[0] = Tokens(arguments[0].begin(), arguments[1].end());
        arguments.erase(arguments.begin() + 1);
    }
    return arguments;
}

void addKeys(Relation& relation, Tokens group, std::vector<Attribute>& keys) {
    if (startsWith(group, {"GROUPING", "SETS"}) || argumentsOf(group, "ROLLUP") || argumentsOf(group, "CUBE")) {
        relation.leaveOut(
            group[0].line,
            Tr::tr("There are several grouping sets. The lab runs only one, which has all their columns."),
            Matters::BeforeAStage);
        for (const QStringList& path : pathsIn(group.last(1))) {
            const std::optional<Attribute> key = relation.resolve(path);
            if (key && std::ranges::count(keys, key->name, &Attribute::name) == 0)
                keys.push_back(*key);
        }
    } else if (group.size() == 1 && group[0].isGroup()) {
        for (const Tokens part : split(group[0].inner))
            addKeys(relation, part, keys);
    } else if (group.size() > 1 || group[0].isName()) {
        keys.push_back(relation.attributeOf(group));
    }
}

bool isWindowColumn(const Attribute& attribute) {
    using Role = Attribute::Role;
    return attribute.role == Role::WindowStart || attribute.role == Role::WindowEnd ||
           attribute.role == Role::WindowTime || attribute.role == Role::ProcTime;
}

void endAtPlainGroupBy(Relation& relation, int line) {
    const QString why =
        Tr::tr("It gives a new total for each row, keeps its state forever, and does not use watermarks.");
    const QString remedy = relation.window ? Tr::tr("For a window, group by both window_start and window_end.")
                                           : Tr::tr("For a window, use TUMBLE, HOP, CUMULATE or SESSION.");
    relation.endAt(
        {line, Tr::tr("a GROUP BY that ignores time"), relation.stages.empty() ? why + u' ' + remedy : QString()});
}

} // namespace

bool isWindowFunction(const Token& name) {
    return name.isAny({"TUMBLE", "HOP", "CUMULATE", "SESSION"});
}

Relation windowedBy(const Token& name, const Token& call, const std::function<Relation(Tokens)>& planTable) {
    std::vector<Tokens> arguments = argumentsOfWindowFunction(call.inner);
    Tokens table = takeArgument(arguments, "data");
    const auto column = argumentsOf(takeArgument(arguments, "timecol"), "DESCRIPTOR");
    if (table.empty() || !column || column->size() != 1)
        throw errorAt(name.line,
                      Tr::tr("%1 needs a table and its time column, like this: TABLE orders, DESCRIPTOR(ts).")
                          .arg(name.text.toUpper()));
    take(table, {"TABLE"});
    Tokens partitionBy = table.subspan(find(table, {"PARTITION", "BY"}));
    Relation relation = planTable(table.first(table.size() - partitionBy.size()));
    PlannedStage window = windowOf(relation, name, call, arguments);
    take(partitionBy, {"PARTITION", "BY"});
    for (const Tokens key : split(partitionBy))
        addKeys(relation, key, window.keys);
    const std::optional<Attribute> time = relation.timeFor(column->front(), name.text.toUpper());
    if (!time)
        return relation;
    relation.window = window;
    std::erase_if(relation.attributes, [](const Attribute& each) {
        return QStringList{"window_start", "window_end", "window_time"}.contains(each.name, Qt::CaseInsensitive);
    });
    // From here on, only window_time is event time.
    for (Attribute& attribute : relation.attributes) {
        if (attribute.role != Attribute::Role::ProcTime && attribute.role != Attribute::Role::Sum)
            attribute.role = Attribute::Role::Plain;
    }
    relation.attributes.push_back({{}, "window_start", Attribute::Role::WindowStart});
    relation.attributes.push_back({{}, "window_end", Attribute::Role::WindowEnd});
    relation.attributes.push_back(
        {{}, "window_time", time->role == Attribute::Role::ProcTime ? time->role : Attribute::Role::WindowTime});
    return relation;
}

void groupBy(Relation& relation, const std::vector<Tokens>& groups, int line) {
    std::optional<PlannedStage> window;
    std::vector<Attribute> keys;
    for (const Tokens group : groups) {
        if (group.size() != 2 || !isWindowFunction(group[0]) || group[1].inner.empty()) {
            addKeys(relation, group, keys);
            continue;
        }
        std::vector<Tokens> arguments = split(group[1].inner);
        const Tokens time = takeArgument(arguments, "timecol");
        window = windowOf(relation, group[0], group[1], arguments);
        window->isGroupWindow = true;
        window->anchors.erase("offset");
        if (!relation.timeFor(time, group[0].text.toUpper()))
            return;
    }
    const auto groupsBy = [&](Attribute::Role role) { return std::ranges::count(keys, role, &Attribute::role) > 0; };
    if (!window && groupsBy(Attribute::Role::WindowStart) && groupsBy(Attribute::Role::WindowEnd))
        window = relation.window;
    if (!window)
        return endAtPlainGroupBy(relation, line);
    std::erase_if(keys, isWindowColumn);
    const bool hasOtherSessions =
        window->stage.kind == StageKind::Session && !window->isGroupWindow &&
        !std::ranges::is_permutation(window->keys, keys, {}, &Attribute::origins, &Attribute::origins);
    if (hasOtherSessions)
        relation.leaveOut(
            window->line,
            Tr::tr("The lab forms sessions for each key of GROUP BY, and not for each key of PARTITION BY."),
            Matters::Always);
    window->keys = keys;
    window->stage.keyed = !keys.empty();
    relation.addStage(*window);
    // A second GROUP BY on the same tumbling windows is the same as assigning those windows to the results again.
    const bool canBeGroupedAgain = window->stage.kind == StageKind::Tumbling && !window->isGroupWindow && !relation.end;
    relation.window = canBeGroupedAgain ? window : std::nullopt;
}

} // namespace wmlab::sql
