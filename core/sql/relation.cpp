#include "core/sql/relation.h"

#include "core/base/limits.h"
#include "core/sql/expressions.h"
#include "core/text/tr.h"

namespace wmlab::sql {

std::optional<Attribute> Relation::resolve(const QStringList& path) const {
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        // The name comes after a table's, after a catalogue's and a database's too, or first.
        for (const qsizetype place : {1, 0, 2, 3}) {
            const auto found = std::ranges::find_if(attributes, [&](const Attribute& each) {
                return place < path.size() && each.name.compare(path[place], sensitivity) == 0 &&
                       (place == 0 || each.qualifier.compare(path[place - 1], sensitivity) == 0);
            });
            if (found == attributes.end())
                continue;
            Attribute attribute = *found;
            for (const QString& field : path.mid(place + 1)) {
                attribute.name = field;
                for (QString& origin : attribute.origins)
                    origin += origin.isEmpty() ? QString() : u'.' + field;
            }
            return attribute;
        }
    }
    return std::nullopt;
}

Attribute Relation::attributeOf(Tokens expression) const {
    if (const std::optional<Attribute> column = resolve(pathOf(expression)))
        return *column;
    Attribute made{.role = argumentsOf(expression, "PROCTIME") ? Attribute::Role::ProcTime : Attribute::Role::Plain};
    for (const QStringList& path : pathsIn(expression)) {
        const std::optional<Attribute> column = resolve(path);
        if (column && !made.origins.isEmpty() && made.origins != column->origins)
            return {};
        made.origins = column ? column->origins : made.origins;
    }
    return made;
}

QString Relation::whyNoTime(const Attribute& attribute) const {
    for (qsizetype index = 0; index < std::ssize(scans); ++index) {
        const Table& table = *scans[static_cast<std::size_t>(index)].table;
        const QString column = attribute.origins.value(index);
        if (column.isEmpty())
            continue;
        if (table.rowTime.isEmpty())
            return Tr::
                tr("The table %1, on line %2, has no WATERMARK clause. Add one, such as WATERMARK FOR %3 AS %3 - INTERVAL '5' SECOND.")
                    .arg(table.name, QString::number(table.line), column);
        if (table.rowTime.compare(column, Qt::CaseInsensitive) != 0)
            return Tr::tr("The WATERMARK clause of %1 is for %2, and not for %3. Use that column.")
                .arg(table.name, table.rowTime, column);
    }
    return Tr::tr(
        "Only a column with a WATERMARK clause, or PROCTIME(), is a time attribute, and no expression of one is. After a window, use window_time.");
}

std::optional<Attribute> Relation::timeFor(Tokens expression, const QString& user) {
    const Attribute attribute = attributeOf(expression);
    const int line = expression.empty() ? 0 : expression[0].line;
    if (!attribute.isTime()) {
        endAt({line, Tr::tr("%1 on a column that is no time attribute").arg(user), whyNoTime(attribute)});
        return std::nullopt;
    }
    if (stages.empty())
        time = attribute;
    else if ((attribute.role == Attribute::Role::ProcTime) != (time->role == Attribute::Role::ProcTime))
        endAt({line, Tr::tr("%1 on another kind of time than the stage before").arg(user)});
    else if (attribute.role == Attribute::Role::RowTime && stages.size() == 1 && attribute.origins.value(0).isEmpty() &&
             !attribute.origins.value(1).isEmpty())
        approximate(line, Tr::tr("The windows go by the time of each pair's left row, and not of its right."));
    return end ? std::nullopt : std::optional(attribute);
}

void Relation::endAt(const Construct& construct) {
    if (end)
        passOver(construct);
    else
        end = construct;
    window.reset();
}

void Relation::passOver(const Construct& construct) {
    notes.emplace_back(construct.line,
                       (Tr::tr("Passed over: %1.").arg(construct.name) + u' ' + construct.why).trimmed());
}

void Relation::approximate(int line, const QString& sentence) {
    notes.emplace_back(line, Tr::tr("Approximated: %1").arg(sentence));
}

void Relation::addStage(PlannedStage planned) {
    if (end || stages.size() == limits::kStages)
        return endAt({planned.line, Tr::tr("a further window")});
    const auto originsOf = [](const PlannedStage& each) {
        std::vector<QStringList> origins;
        std::ranges::transform(each.keys, std::back_inserter(origins), &Attribute::origins);
        std::ranges::sort(origins);
        return origins;
    };
    const auto isKeyOfFirst = [&](const QStringList& origins) {
        return std::ranges::any_of(stages.front().keys, [&](const Attribute& key) {
            for (qsizetype index = 0; index < origins.size(); ++index) {
                if (!origins[index].isEmpty() && origins[index] == key.origins.value(index))
                    return true;
            }
            return false;
        });
    };
    if (!stages.empty() && !planned.keys.empty() &&
        (planned.keys.size() != stages.front().keys.size() || !std::ranges::all_of(originsOf(planned), isKeyOfFirst)))
        approximate(planned.line, Tr::tr("This stage keeps the key of the one before, and not its own."));
    stages.push_back(std::move(planned));
}

Relation relationOf(const Scan& scan) {
    Relation relation{{scan}};
    const Table& table = *scan.table;
    const ColumnDefinition* rowTime = table.column(table.rowTime);
    for (const ColumnDefinition& column : table.columns) {
        const bool isProcTime =
            column.kind == ColumnDefinition::Kind::Computed && argumentsOf(column.definition, "PROCTIME");
        relation.attributes.push_back({table.name,
                                       column.name,
                                       isProcTime           ? Attribute::Role::ProcTime
                                       : &column == rowTime ? Attribute::Role::RowTime
                                                            : Attribute::Role::Plain,
                                       {column.name}});
    }
    // A tutorial may leave the columns out.
    if (rowTime == nullptr && !table.rowTime.isEmpty())
        relation.attributes.push_back({table.name, table.rowTime, Attribute::Role::RowTime, {table.rowTime}});
    return relation;
}

SqlAnchor anchorOf(Tokens tokens) {
    return {tokens.front().begin, tokens.back().end};
}

} // namespace wmlab::sql
