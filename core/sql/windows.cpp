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

/// The argument at that place, or the one given as `NAME => …`.
Tokens argumentAt(const std::vector<Tokens>& arguments, std::size_t place, const char* name) {
    const auto isNamed = [](Tokens argument) { return argument.size() > 2 && argument[1].is("=>"); };
    for (const Tokens argument : arguments) {
        if (isNamed(argument) && argument[0].text.compare(name, Qt::CaseInsensitive) == 0)
            return argument.subspan(2);
    }
    return place < arguments.size() && !isNamed(arguments[place]) ? arguments[place] : Tokens();
}

PlannedStage windowOf(const Token& name, const std::vector<Tokens>& arguments, std::size_t place) {
    const auto [kind, parameters] = signatureOf(name);
    PlannedStage window{{.kind = kind}, name.line};
    for (const Parameter& parameter : parameters) {
        const Tokens argument = argumentAt(arguments, place++, parameter.name);
        if (argument.empty() && parameter.value == &Stage::offset) {
            const qsizetype end = arguments.back().back().end;
            window.anchors[parameter.name] = {.begin = end, .end = end, .isMissing = true};
            continue;
        }
        const std::optional<Millis> duration = intervalOf(argument);
        if (!duration)
            throw errorAt(name.line, Tr::tr("%1 needs its %2 as an interval, such as INTERVAL '10' SECOND.")
                                         .arg(name.text.toUpper(), QString(parameter.name).toUpper()));
        window.stage.*parameter.value = *duration;
        window.anchors[parameter.name] = anchorOf(argument);
    }
    return window;
}

/// The columns in GROUPING SETS, ROLLUP and CUBE count as one set.
void addKeys(Relation& relation, Tokens group, std::vector<Attribute>& keys) {
    if (startsWith(group, {"GROUPING", "SETS"}) || argumentsOf(group, "ROLLUP") || argumentsOf(group, "CUBE")) {
        relation.approximate(group[0].line,
                             Tr::tr("Of several grouping sets, only the one with all their columns is run."));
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
        keys.back().name = keys.back().name.isEmpty() ? group[0].text : keys.back().name;
        if (pathOf(group).isEmpty() && relation.stages.empty())
            relation.approximate(group[0].line, Tr::tr("A key that is an expression is taken as its column."));
    }
}

} // namespace

bool isWindowFunction(const Token& name) {
    return name.isAny({"TUMBLE", "HOP", "CUMULATE", "SESSION"});
}

Relation windowedBy(const Token& name, const Token& arguments, const std::function<Relation(Tokens)>& planTable) {
    std::vector<Tokens> all = split(arguments.inner);
    // PARTITION BY a, b has commas of its own.
    const auto descriptor =
        std::ranges::find_if(all, [](Tokens each) { return find(each, {"DESCRIPTOR"}) < each.size(); });
    if (descriptor - all.begin() > 1 && !mentions(all[1], "=>"))
        all.erase(all.begin() + 1, descriptor);
    Tokens table = argumentAt(all, 0, "data");
    const auto column = argumentsOf(argumentAt(all, 1, "timecol"), "DESCRIPTOR");
    if (table.empty() || !column || column->size() != 1)
        throw errorAt(name.line, Tr::tr("%1 needs a table and its time column, as in TABLE orders, DESCRIPTOR(ts).")
                                     .arg(name.text.toUpper()));
    take(table, {"TABLE"});
    Relation relation = planTable(table.first(find(table, {"PARTITION", "BY"})));
    const PlannedStage window = windowOf(name, all, 2);
    const std::optional<Attribute> time = relation.timeFor(column->front(), name.text.toUpper());
    if (!time)
        return relation;
    relation.window = window;
    std::erase_if(relation.attributes, [](const Attribute& each) { return each.name.startsWith("window_"); });
    for (Attribute& attribute : relation.attributes)
        attribute.role = attribute.role == Attribute::Role::ProcTime ? attribute.role : Attribute::Role::Plain;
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
        const std::vector<Tokens> arguments = split(group[1].inner);
        window = windowOf(group[0], arguments, 1);
        window->isGroupWindow = true;
        window->anchors.erase("offset");
        if (!relation.timeFor(arguments[0], group[0].text.toUpper()))
            return;
    }
    const auto groupsBy = [&](Attribute::Role role) { return std::ranges::count(keys, role, &Attribute::role) > 0; };
    if (!window && relation.window && groupsBy(Attribute::Role::WindowStart) && groupsBy(Attribute::Role::WindowEnd))
        window = relation.window;
    if (!window) {
        const QString why =
            Tr::tr("It gives a new total for each row, keeps its state for ever, and no watermark plays a part.");
        return relation.endAt({line, Tr::tr("a GROUP BY that ignores time"),
                               why + u' ' +
                                   (relation.window ? Tr::tr("For a window, group by both window_start and window_end.")
                                                    : Tr::tr("For a window, use TUMBLE, HOP, CUMULATE or SESSION."))});
    }
    std::ranges::copy_if(keys, std::back_inserter(window->keys), [](const Attribute& key) {
        return key.role == Attribute::Role::Plain || key.role == Attribute::Role::RowTime;
    });
    window->stage.keyed = !window->keys.empty();
    relation.addStage(*window);
    // A second GROUP BY on the same tumbling windows is the same as giving the results those windows again.
    window->keys.clear();
    relation.window =
        window->stage.kind == StageKind::Tumbling && !window->isGroupWindow && !relation.end ? window : std::nullopt;
}

} // namespace wmlab::sql
