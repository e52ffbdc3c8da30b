#include "core/sql/relation.h"

#include "core/base/limits.h"
#include "core/sql/expressions.h"
#include "core/text/tr.h"

namespace wmlab::sql {
namespace {

QString notRunText(const MissingOperator& missing) {
    return (Tr::tr("Not run: %1.").arg(missing.name) + u' ' + missing.why).trimmed();
}

/// A literal, perhaps with a CAST around it. Empty for any other expression.
QString constantOf(Tokens expression) {
    const auto cast = argumentsOf(expression, "CAST");
    const Tokens value = cast && cast->size() == 1 ? cast->front().first(find(cast->front(), {"AS"})) : expression;
    const bool isLiteral =
        value.size() == 1 && (value[0].kind == Token::Kind::String || value[0].kind == Token::Kind::Number);
    return isLiteral ? u'\'' + value[0].text + u'\'' : QString();
}

bool haveAnOriginInCommon(const Attribute& a, const Attribute& b) {
    for (qsizetype scan = 0; scan < a.origins.size(); ++scan) {
        if (!a.origins[scan].isEmpty() && a.origins[scan] == b.origins.value(scan))
            return true;
    }
    return !a.constant.isEmpty() && !b.constant.isEmpty();
}

bool haveSameKey(const PlannedStage& a, const PlannedStage& b) {
    return std::ranges::is_permutation(a.keys, b.keys, haveAnOriginInCommon);
}

} // namespace

std::optional<Attribute> Relation::resolve(const QStringList& path) const {
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        // The column's name may be second (t.c), first (c), third (db.t.c) or fourth (catalog.db.t.c).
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
    if (argumentsOf(expression, "PROCTIME"))
        return {.role = Attribute::Role::ProcTime};
    if (const QString constant = constantOf(expression); !constant.isEmpty())
        return {.constant = constant};
    Attribute computed{.name = excerptOf(expression), .isComputed = true};
    for (const QStringList& path : pathsIn(expression)) {
        const std::optional<Attribute> column = resolve(path);
        if (!column)
            continue;
        if (!computed.origins.isEmpty() && computed.origins != column->origins)
            return {.name = computed.name, .isComputed = true};
        computed.origins = column->origins;
    }
    return computed;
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
            return Tr::tr("The WATERMARK clause of %1 is for %2, not for %3. Use %2.")
                .arg(table.name, table.rowTime, column);
    }
    return Tr::tr(
        "A time attribute is a column with a WATERMARK clause, or PROCTIME(). An expression over such a column is not one. After a window, use window_time.");
}

std::optional<Attribute> Relation::timeFor(Tokens expression, const QString& user) {
    using Role = Attribute::Role;
    const Attribute attribute = attributeOf(expression);
    const int line = expression.empty() ? 0 : expression[0].line;
    const bool isOfRightTable = attribute.origins.value(0).isEmpty() && !attribute.origins.value(1).isEmpty();
    if (!attribute.isTime()) {
        endAt({line, Tr::tr("%1 on a column that is not a time attribute").arg(user), whyNoTime(attribute), true});
    } else if (stages.empty()) {
        time = attribute;
        if (attribute.role == Role::WindowTime)
            leaveOut(line, Tr::tr("The lab uses each row's own time here, and not its window_time."), Matters::Always);
    } else if ((attribute.role == Role::ProcTime) != (time->role == Role::ProcTime)) {
        endAt({line, Tr::tr("%1 on another kind of time than the operator before it").arg(user), {}, true});
    } else if (attribute.role == Role::RowTime && stages.size() == 1 && isOfRightTable) {
        leaveOut(line,
                 Tr::tr("The lab assigns these windows by the time of the join's left row, and not of its right row."),
                 Matters::Always);
    }
    return end ? std::nullopt : std::optional(attribute);
}

void Relation::addStage(PlannedStage planned) {
    if (end || stages.size() == limits::kStages)
        return endAt({planned.line, Tr::tr("a further window"), {}, true});
    for (const Attribute& key : planned.keys) {
        if (key.isComputed)
            leaveOut(planned.line,
                     Tr::tr("The key %1 is an expression, and the lab does not compute it.").arg(key.name),
                     Matters::Always);
    }
    if (!stages.empty() && !planned.keys.empty() && !haveSameKey(planned, stages.front()))
        leaveOut(planned.line, Tr::tr("This operator has its own key, but the lab uses the key of the first operator."),
                 Matters::Always);
    stages.push_back(std::move(planned));
}

void Relation::endAt(const MissingOperator& missing) {
    leaveOut(missing.line, notRunText(missing), missing.usesTime ? Matters::Always : Matters::BeforeAStage);
    end = end.value_or(missing);
    end->usesTime = end->usesTime || missing.usesTime;
    window.reset();
}

void Relation::skip(const MissingOperator& missing) {
    leaveOut(missing.line, notRunText(missing), Matters::BeforeAStage);
    skipped = missing;
}

void Relation::leaveOut(int line, const QString& what, Matters matters) {
    omissions.push_back({line, what, matters, stages.size()});
}

void Relation::leaveOut(Tokens unused, Matters matters) {
    if (!unused.empty())
        leaveOut(unused[0].line, Tr::tr("Not run: %1").arg(excerptOf(unused)), matters);
}

void Relation::addRemarksOf(const Relation& other) {
    omissions.insert(omissions.end(), other.omissions.begin(), other.omissions.end());
    notes.insert(notes.end(), other.notes.begin(), other.notes.end());
}

Relation relationOf(const Scan& scan) {
    Relation relation{{scan}};
    const Table& table = *scan.table;
    const ColumnDefinition* rowTime = table.column(table.rowTime);
    for (const ColumnDefinition& column : table.columns) {
        Attribute attribute{table.name, column.name, Attribute::Role::Plain, {column.name}};
        const bool isComputed = column.kind == ColumnDefinition::Kind::Computed;
        if (isComputed && argumentsOf(column.definition, "PROCTIME"))
            attribute.role = Attribute::Role::ProcTime;
        else if (&column == rowTime)
            attribute.role = Attribute::Role::RowTime;
        else if (isComputed)
            attribute.constant = constantOf(column.definition);
        attribute.isComputed =
            isComputed && !attribute.isTime() && attribute.constant.isEmpty() && pathOf(column.definition).isEmpty();
        relation.attributes.push_back(attribute);
    }
    for (const Tokens change : table.ignoredChanges)
        relation.leaveOut(change, Matters::Always);
    // A tutorial may leave the columns out.
    if (rowTime == nullptr && !table.rowTime.isEmpty())
        relation.attributes.push_back({table.name, table.rowTime, Attribute::Role::RowTime, {table.rowTime}});
    return relation;
}

SqlAnchor anchorOf(Tokens tokens) {
    return {tokens.front().begin, tokens.back().end};
}

} // namespace wmlab::sql
