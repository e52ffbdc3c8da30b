#include "core/sql/joins.h"

#include "core/engine/history/join_history.h"
#include "core/sql/expressions.h"
#include "core/text/tr.h"

namespace wmlab::sql {
namespace {

using Role = Attribute::Role;

/// One side of a comparison.
struct Operand {
    Attribute attribute;
    int side;
    Millis shift;
    Tokens whole;
    Tokens base;
};

/// Sorts a join's conditions into keys, bounds on time, and equal windows.
class JoinPlanner {
public:
    JoinPlanner(Relation left, Relation right, const JoinClause& clause)
        : m_sides{std::move(left), std::move(right)}, m_clause(clause), m_planned{.line = clause.line} {}

    /// Takes one condition. Returns whether it was a key, a bound on time or an equality of windows.
    bool use(Tokens condition) {
        if (const std::size_t between = find(condition, {"BETWEEN"}); between > 0 && between < condition.size()) {
            const std::vector<Tokens> bounds = split(condition.subspan(between + 1), "AND");
            return bounds.size() == 2 && compare(condition.first(between), ">=", bounds[0]) &&
                   compare(condition.first(between), "<=", bounds[1]);
        }
        for (const char* relation : {"=", "<", "<=", ">", ">="}) {
            if (const std::vector<Tokens> sides = split(condition, relation); sides.size() == 2)
                return compare(sides[0], relation, sides[1]);
        }
        return false;
    }

    void useShared(Tokens column) {
        addEqual({m_sides[kLeft].attributeOf(column), kLeft}, {m_sides[kRight].attributeOf(column), kRight});
    }

    Relation finish() {
        Relation& left = m_sides[kLeft];
        Relation& right = m_sides[kRight];
        if (!m_clause.asOf.empty() && left.attributeOf(m_clause.asOf).role == Role::ProcTime) {
            // A lookup leaves each row its time.
            left.passed = {m_clause.line, Tr::tr("a lookup join"),
                           Tr::tr("It goes by processing time, and waits for no watermark.")};
            left.passOver(*left.passed);
            for (const Attribute& attribute : right.attributes)
                left.attributes.push_back({attribute.qualifier, attribute.name});
            return left;
        }
        std::optional<Construct> obstacle = left.end ? left.end : right.end;
        obstacle = obstacle ? obstacle : chooseKind();
        if (!obstacle && m_clause.kind == JoinClause::Kind::Full)
            obstacle = {m_clause.line, "FULL JOIN", Tr::tr("Run it as a LEFT JOIN, once each way round.")};
        if (obstacle) {
            Relation& kept = left.stages.empty() && (!right.stages.empty() || (right.end && !left.end)) ? right : left;
            kept.endAt(kept.end || !kept.stages.empty()
                           ? Construct{m_clause.line, Tr::tr("a join of a stage's results")}
                           : *obstacle);
            return kept;
        }
        return combined();
    }

private:
    std::optional<Operand> operandOf(Tokens tokens) const {
        const Shifted shifted = shiftedOf(tokens);
        for (const QStringList& path : pathsIn(shifted.base)) {
            // In `v.c`, a table called v comes before a column v that has fields.
            const std::optional<Attribute> right = m_sides[kRight].resolve(path);
            const bool namesRight =
                right && right->qualifier.compare(path[0], Qt::CaseInsensitive) == 0 && path.size() > 1;
            const bool isLeft = !namesRight && m_sides[kLeft].resolve(path);
            if (const int side = isLeft ? kLeft : kRight; isLeft || right)
                return Operand{m_sides[static_cast<std::size_t>(side)].attributeOf(shifted.base), side, shifted.shift,
                               tokens, shifted.base};
        }
        return std::nullopt;
    }

    bool compare(Tokens first, QByteArrayView relation, Tokens second) {
        const std::optional<Operand> a = operandOf(first);
        const std::optional<Operand> b = operandOf(second);
        if (!a || !b || a->side == b->side)
            return false;
        const bool areTimes = a->attribute.isTime() && b->attribute.isTime();
        if (!areTimes && relation == "=" && a->shift == 0 && b->shift == 0) {
            addEqual(a->side == kLeft ? *a : *b, a->side == kLeft ? *b : *a);
            return true;
        }
        if (!areTimes) {
            m_notTime = a->attribute.isTime() ? b : a;
            return false;
        }
        m_time = (a->side == kLeft ? a : b)->attribute;
        // As bounds on the right time less the left.
        const int sign = a->side == kRight ? 1 : -1;
        for (const bool isUpper : {false, true}) {
            if (relation == "=" || relation.startsWith('<') == (isUpper == (sign > 0)))
                bound(isUpper, relation.endsWith('=') ? 0 : isUpper ? -1 : 1, sign, *a, *b);
        }
        return true;
    }

    void bound(bool isUpper, Millis strictly, int sign, const Operand& a, const Operand& b) {
        const Millis value = sign * (b.shift - a.shift) + strictly;
        std::optional<Millis>& known = isUpper ? m_upper : m_lower;
        if (known && (isUpper ? *known <= value : *known >= value))
            return;
        known = value;
        SqlAnchor& anchor = m_planned.anchors[isUpper ? "upper" : "lower"] = anchorOf(b.whole);
        for (const Token& token : b.base)
            anchor.base += token.kind == Token::Kind::QuotedName ? u'`' + token.text + u'`' : token.text;
        anchor.sign = sign;
        anchor.shift = a.shift - sign * strictly;
    }

    void addEqual(const Operand& left, const Operand& right) {
        if (left.attribute.role == right.attribute.role && left.attribute.role != Role::Plain) {
            m_equalStarts = m_equalStarts || left.attribute.role == Role::WindowStart;
            m_equalEnds = m_equalEnds || left.attribute.role == Role::WindowEnd;
            return;
        }
        m_planned.keys.push_back({{},
                                  left.attribute.name,
                                  Role::Plain,
                                  {left.attribute.origins.value(0), right.attribute.origins.value(0)}});
    }

    /// Returns what stands in the way, if anything does.
    std::optional<Construct> chooseKind() {
        const auto& [left, right] = m_sides;
        const int line = m_clause.line;
        std::optional<Construct> obstacle;
        if (!m_clause.asOf.empty())
            obstacle = asTemporalJoin();
        else if (m_equalStarts && m_equalEnds && left.window && right.window)
            obstacle = asWindowJoin();
        else if (m_lower && m_upper)
            m_planned.stage = {.kind = StageKind::IntervalJoin, .lower = *m_lower, .upper = *m_upper};
        else
            return Construct{
                line, Tr::tr("a join that ignores time"),
                Tr::tr("It keeps every row of both tables for ever, and no watermark plays a part.") + u' ' +
                    (m_notTime
                         ? m_sides[static_cast<std::size_t>(m_notTime->side)].whyNoTime(m_notTime->attribute)
                         : Tr::tr(
                               "Bound one time by the other on both sides, with BETWEEN; or join on both window_start and window_end."))};
        if (obstacle)
            return obstacle;
        if (!left.stages.empty() || !right.stages.empty() || left.scans.size() != 1 || right.scans.size() != 1)
            return Construct{line, Tr::tr("a join of more than two tables")};
        if (m_time.role == Role::ProcTime)
            return Construct{line, Tr::tr("a join on processing time"), Tr::tr("No watermark plays a part in it.")};
        return std::nullopt;
    }

    std::optional<Construct> asTemporalJoin() {
        const auto& [left, right] = m_sides;
        m_planned.stage = {.kind = StageKind::TemporalJoin};
        m_planned.anchors.clear();
        m_time = left.attributeOf(m_clause.asOf);
        if (!m_time.isTime())
            return Construct{m_clause.line, Tr::tr("a temporal join on a column that is no time attribute"),
                             left.whyNoTime(m_time)};
        if (right.scans.size() == 1 && right.scans[0].table->rowTime.isEmpty())
            return Construct{m_clause.line, Tr::tr("a temporal join with a table that has no event time"),
                             right.whyNoTime({.origins = {"ts"}})};
        return std::nullopt;
    }

    std::optional<Construct> asWindowJoin() {
        const auto& [left, right] = m_sides;
        const Stage& window = left.window->stage;
        if (window != right.window->stage)
            return Construct{m_clause.line, Tr::tr("a window join of unlike windows"),
                             Tr::tr("Flink needs the same on both sides.")};
        if (window.kind != StageKind::Tumbling || window.offset != 0)
            return Construct{m_clause.line, Tr::tr("a window join on other windows than TUMBLE with no offset")};
        m_planned.stage = {.kind = StageKind::WindowJoin, .size = window.size};
        m_planned.anchors = {{"size", left.window->anchors.at("size")}, {"size ", right.window->anchors.at("size")}};
        m_time = *left.time;
        return std::nullopt;
    }

    Relation combined() {
        if (m_clause.kind == JoinClause::Kind::Right)
            swapSides();
        Relation both = m_sides[kLeft];
        const Relation& right = m_sides[kRight];
        both.scans.push_back(right.scans.front());
        both.notes.insert(both.notes.end(), right.notes.begin(), right.notes.end());
        for (Attribute attribute : right.attributes) {
            attribute.origins = {QString(), attribute.origins.value(0)};
            both.attributes.push_back(attribute);
        }
        if (m_clause.kind == JoinClause::Kind::Right)
            both.approximate(m_clause.line, Tr::tr("The RIGHT JOIN is run as a LEFT JOIN, with its tables swapped."));
        m_planned.stage.outer = m_clause.kind != JoinClause::Kind::Inner;
        both.time = m_time;
        both.addStage(m_planned);
        if (m_planned.stage.kind != StageKind::WindowJoin)
            both.window.reset();
        return both;
    }

    void swapSides() {
        std::swap(m_sides[kLeft], m_sides[kRight]);
        for (Attribute& key : m_planned.keys)
            key.origins.swapItemsAt(0, 1);
        if (m_planned.stage.kind != StageKind::IntervalJoin)
            return;
        m_planned.stage.lower = -*m_upper;
        m_planned.stage.upper = -*m_lower;
        std::swap(m_planned.anchors["lower"], m_planned.anchors["upper"]);
        for (auto& [name, anchor] : m_planned.anchors)
            anchor.sign = -anchor.sign;
    }

    std::array<Relation, 2> m_sides;
    const JoinClause& m_clause;
    PlannedStage m_planned;
    std::optional<Millis> m_lower;
    std::optional<Millis> m_upper;
    Attribute m_time;
    /// A column that was compared as if it were a time attribute.
    std::optional<Operand> m_notTime;
    bool m_equalStarts = false;
    bool m_equalEnds = false;
};

} // namespace

Relation joined(Relation left, Relation right, const JoinClause& clause, std::vector<Tokens>& where) {
    JoinPlanner planner(std::move(left), std::move(right), clause);
    std::vector<Tokens> unused = clause.conditions;
    const auto isUsed = [&](Tokens condition) { return planner.use(condition); };
    std::erase_if(unused, isUsed);
    for (const Tokens column : clause.shared)
        planner.useShared(column);
    if (clause.kind == JoinClause::Kind::Inner)
        std::erase_if(where, isUsed);
    Relation both = planner.finish();
    if (!unused.empty() && !both.end)
        both.passOver({unused[0][0].line, Tr::tr("a condition of the join that is on neither key nor time")});
    return both;
}

} // namespace wmlab::sql
