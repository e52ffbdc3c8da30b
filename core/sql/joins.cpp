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

struct Bound {
    Millis value;
    SqlAnchor anchor;
};

/// What a condition of a join says.
enum class Condition { EqualKeys, EqualWindows, TimeBound, Other };

/// Finds the kind of a join from its conditions.
class JoinPlanner {
public:
    JoinPlanner(Relation left, Relation right, const JoinClause& clause)
        : m_sides{std::move(left), std::move(right)}, m_clause(clause), m_planned{.line = clause.line} {}

    Condition read(Tokens condition) {
        if (const std::size_t between = find(condition, {"BETWEEN"}); between > 0 && between < condition.size()) {
            const std::vector<Tokens> bounds = split(condition.subspan(between + 1), "AND");
            if (bounds.size() != 2)
                return Condition::Other;
            const Condition lower = readComparison(condition.first(between), ">=", bounds[0]);
            const Condition upper = readComparison(condition.first(between), "<=", bounds[1]);
            return lower == upper ? lower : Condition::Other;
        }
        for (const char* sign : {"=", "<", "<=", ">", ">="}) {
            if (const std::vector<Tokens> sides = split(condition, sign); sides.size() == 2)
                return readComparison(sides[0], sign, sides[1]);
        }
        return Condition::Other;
    }

    /// A column of USING.
    Condition readShared(Tokens column) {
        return readEquality(m_sides[kLeft].attributeOf(column), m_sides[kRight].attributeOf(column));
    }

    /// Whether the join that finish() made runs such conditions.
    bool runs(Condition condition) const {
        if (!m_isRun)
            return false;
        const StageKind kind = m_planned.stage.kind;
        return condition == Condition::EqualKeys ||
               (condition == Condition::EqualWindows && kind == StageKind::WindowJoin) ||
               (condition == Condition::TimeBound && kind == StageKind::IntervalJoin);
    }
    bool isRun() const { return m_isRun; }

    Relation finish() {
        Relation& left = m_sides[kLeft];
        Relation& right = m_sides[kRight];
        if (!m_clause.asOf.empty() && left.attributeOf(m_clause.asOf).role == Role::ProcTime) {
            left.skip({m_clause.line, Tr::tr("a lookup join"),
                       Tr::tr("It uses processing time, and does not wait for a watermark.")});
            for (const Attribute& attribute : right.attributes)
                left.attributes.push_back({attribute.qualifier, attribute.name});
            return left;
        }
        std::optional<MissingOperator> obstacle = right.end ? right.end : chooseKind();
        if (!obstacle && m_clause.kind == JoinClause::Kind::Full)
            obstacle = {m_clause.line, "FULL JOIN",
                        Tr::tr("Run it as two LEFT JOINs, with the tables swapped in the second."), true};
        m_isRun = !obstacle;
        return obstacle ? withoutJoin(*obstacle) : combined();
    }

private:
    std::optional<Operand> operandOf(Tokens tokens) const {
        const Shifted shifted = shiftedOf(tokens);
        for (const QStringList& path : pathsIn(shifted.base)) {
            // `v.c` is the column c of the table v, sooner than the field c of a column v.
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

    Condition readComparison(Tokens first, QByteArrayView sign, Tokens second) {
        const std::optional<Operand> a = operandOf(first);
        const std::optional<Operand> b = operandOf(second);
        if (!a || !b || a->side == b->side)
            return Condition::Other;
        const Attribute& left = (a->side == kLeft ? a : b)->attribute;
        const Attribute& right = (a->side == kLeft ? b : a)->attribute;
        const bool isEquality = sign == "=" && a->shift == 0 && b->shift == 0;
        const bool areTimes = left.isTime() && right.isTime();
        const bool areWindowTimes = left.role == Role::WindowTime && right.role == Role::WindowTime;
        if (isEquality && (!areTimes || areWindowTimes))
            return readEquality(left, right);
        if (!areTimes) {
            m_notTime = a->attribute.isTime() ? b : a;
            return Condition::Other;
        }
        m_time = left;
        // The stage's bounds are on the right time minus the left time.
        const bool firstIsRight = a->side == kRight;
        const bool isStrict = !sign.endsWith('=');
        if (sign == "=" || sign.startsWith('<') == firstIsRight)
            addBound(true, isStrict ? -1 : 0, *a, *b);
        if (sign == "=" || sign.startsWith('>') == firstIsRight)
            addBound(false, isStrict ? 1 : 0, *a, *b);
        // The stage compares the rows' own times, which are not their windows' times.
        return left.role == Role::WindowTime || right.role == Role::WindowTime ? Condition::Other
                                                                               : Condition::TimeBound;
    }

    /// `inward` is the millisecond by which < and > differ from <= and >=.
    void addBound(bool isUpper, Millis inward, const Operand& a, const Operand& b) {
        const int sign = a.side == kRight ? 1 : -1;
        const Millis value = sign * (b.shift - a.shift) + inward;
        std::optional<Bound>& known = isUpper ? m_upper : m_lower;
        if (known && (isUpper ? known->value <= value : known->value >= value))
            return;
        SqlAnchor anchor = anchorOf(b.whole);
        for (const Token& token : b.base)
            anchor.base += token.kind == Token::Kind::QuotedName ? u'`' + token.text + u'`' : token.text;
        anchor.sign = sign;
        anchor.shift = a.shift - sign * inward;
        known = {value, anchor};
    }

    Condition readEquality(const Attribute& left, const Attribute& right) {
        const bool areOfWindows =
            left.role == right.role &&
            (left.role == Role::WindowStart || left.role == Role::WindowEnd || left.role == Role::WindowTime);
        if (areOfWindows) {
            m_equalStarts = m_equalStarts || left.role == Role::WindowStart;
            m_equalEnds = m_equalEnds || left.role == Role::WindowEnd;
            return Condition::EqualWindows;
        }
        m_planned.keys.push_back({.name = right.isComputed ? right.name : left.name,
                                  .origins = {left.origins.value(0), right.origins.value(0)},
                                  .isComputed = left.isComputed || right.isComputed || left.constant != right.constant,
                                  .constant = left.constant});
        return Condition::EqualKeys;
    }

    /// Sets the stage, or returns why the lab cannot run the join.
    std::optional<MissingOperator> chooseKind() {
        const auto& [left, right] = m_sides;
        const int line = m_clause.line;
        std::optional<MissingOperator> obstacle;
        if (!m_clause.asOf.empty())
            obstacle = asTemporalJoin();
        else if (m_equalStarts && m_equalEnds)
            obstacle = asWindowJoin();
        else if (m_lower && m_upper)
            m_planned.stage = {.kind = StageKind::IntervalJoin, .lower = m_lower->value, .upper = m_upper->value};
        else
            return regularJoin();
        if (obstacle)
            return obstacle;
        if (!left.stages.empty() || !right.stages.empty() || left.scans.size() != 1 || right.scans.size() != 1)
            return MissingOperator{line, Tr::tr("a join of more than two tables"), {}, true};
        if (m_time.role == Role::ProcTime)
            return MissingOperator{line, Tr::tr("a join on processing time"), Tr::tr("It does not use watermarks."),
                                   true};
        return std::nullopt;
    }

    MissingOperator regularJoin() const {
        const QString why = Tr::tr("It keeps every row of both tables forever, and does not use watermarks.");
        const QString remedy =
            m_notTime
                ? m_sides[static_cast<std::size_t>(m_notTime->side)].whyNoTime(m_notTime->attribute)
                : Tr::tr(
                      "Give the two times a lower and an upper bound with BETWEEN, or join on both window_start and window_end.");
        return {m_clause.line, Tr::tr("a join that ignores time"), why + u' ' + remedy};
    }

    std::optional<MissingOperator> asTemporalJoin() {
        const auto& [left, right] = m_sides;
        m_planned.stage = {.kind = StageKind::TemporalJoin};
        m_time = left.attributeOf(m_clause.asOf);
        if (!m_time.isTime())
            return MissingOperator{m_clause.line, Tr::tr("a temporal join on a column that is not a time attribute"),
                                   left.whyNoTime(m_time), true};
        if (right.scans.size() == 1 && right.scans[0].table->rowTime.isEmpty())
            return MissingOperator{m_clause.line, Tr::tr("a temporal join with a table that has no event time"),
                                   right.whyNoTime({.origins = {"ts"}}), true};
        return std::nullopt;
    }

    std::optional<MissingOperator> asWindowJoin() {
        const auto& [left, right] = m_sides;
        if (!left.window || !right.window || left.window->stage != right.window->stage)
            return MissingOperator{m_clause.line, Tr::tr("a window join of different windows"),
                                   Tr::tr("Flink needs the same windows on both sides."), true};
        const Stage& window = left.window->stage;
        if (window.kind != StageKind::Tumbling || window.offset != 0)
            return MissingOperator{
                m_clause.line, Tr::tr("a window join on HOP, CUMULATE, SESSION or windows with an offset"), {}, true};
        m_planned.stage = {.kind = StageKind::WindowJoin, .size = window.size};
        m_planned.anchors = {*left.window->anchors.find("size"), *right.window->anchors.find("size")};
        m_time = *left.time;
        return std::nullopt;
    }

    /// The input that has stages, or else the one that shows why nothing can be run.
    Relation withoutJoin(MissingOperator obstacle) {
        const bool keepsRight =
            m_sides[kLeft].stages.empty() && (!m_sides[kRight].stages.empty() || m_sides[kRight].end);
        Relation& kept = m_sides[keepsRight ? kRight : kLeft];
        obstacle.usesTime = obstacle.usesTime || m_sides[keepsRight ? kLeft : kRight].usesTime();
        if (!kept.stages.empty())
            obstacle = {m_clause.line, Tr::tr("a join after a window or another join"), {}, obstacle.usesTime};
        kept.endAt(obstacle);
        return kept;
    }

    /// Flink keeps versions by the primary key, and the stage keeps them by all the equal columns.
    bool joinsOnMoreThanThePrimaryKey() const {
        const QStringList& primaryKey = m_sides[kRight].scans.front().table->primaryKey;
        return !primaryKey.isEmpty() && std::ranges::any_of(m_planned.keys, [&](const Attribute& key) {
            return !primaryKey.contains(key.origins.value(kRight), Qt::CaseInsensitive);
        });
    }

    Relation combined() {
        if (m_clause.kind == JoinClause::Kind::Right)
            swapSides();
        if (m_planned.stage.kind == StageKind::IntervalJoin)
            m_planned.anchors = {{"lower", m_lower->anchor}, {"upper", m_upper->anchor}};
        Relation both = m_sides[kLeft];
        const Relation& right = m_sides[kRight];
        both.scans.push_back(right.scans.front());
        both.addRemarksOf(right);
        for (Attribute attribute : right.attributes) {
            attribute.origins = {QString(), attribute.origins.value(0)};
            both.attributes.push_back(attribute);
        }
        if (m_clause.kind == JoinClause::Kind::Right)
            both.notes.emplace_back(m_clause.line,
                                    Tr::tr("The RIGHT JOIN is run as a LEFT JOIN, with its tables swapped."));
        if (m_planned.stage.kind == StageKind::TemporalJoin && joinsOnMoreThanThePrimaryKey())
            both.leaveOut(
                m_clause.line,
                Tr::tr(
                    "The lab keeps a version for each value of all the join's columns, and not of the primary key alone."),
                Matters::Always);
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
        std::swap(m_lower, m_upper);
        for (Bound* bound : {&*m_lower, &*m_upper}) {
            bound->value = -bound->value;
            bound->anchor.sign = -bound->anchor.sign;
        }
        m_planned.stage.lower = m_lower->value;
        m_planned.stage.upper = m_upper->value;
    }

    std::array<Relation, 2> m_sides;
    const JoinClause& m_clause;
    PlannedStage m_planned;
    std::optional<Bound> m_lower;
    std::optional<Bound> m_upper;
    Attribute m_time;
    /// A column that was compared as if it were a time attribute.
    std::optional<Operand> m_notTime;
    bool m_equalStarts = false;
    bool m_equalEnds = false;
    bool m_isRun = false;
};

} // namespace

Relation joined(Relation left, Relation right, const JoinClause& clause, std::vector<Tokens>& where) {
    JoinPlanner planner(std::move(left), std::move(right), clause);
    std::vector<std::pair<Tokens, Condition>> ownConditions;
    ownConditions.reserve(clause.conditions.size() + clause.shared.size());
    for (const Tokens condition : clause.conditions)
        ownConditions.emplace_back(condition, planner.read(condition));
    for (const Tokens column : clause.shared)
        ownConditions.emplace_back(column, planner.readShared(column));
    std::vector<std::pair<Tokens, Condition>> ofWhere;
    ofWhere.reserve(where.size());
    for (const Tokens condition : where)
        ofWhere.emplace_back(condition,
                             clause.kind == JoinClause::Kind::Inner ? planner.read(condition) : Condition::Other);

    Relation both = planner.finish();
    for (const auto& [condition, kind] : ownConditions) {
        if (planner.isRun() && !planner.runs(kind))
            both.leaveOut(condition[0].line, Tr::tr("Not run: the join condition %1").arg(excerptOf(condition)),
                          Matters::Always);
    }
    where.clear();
    for (const auto& [condition, kind] : ofWhere) {
        if (!planner.runs(kind))
            where.push_back(condition);
    }
    return both;
}

} // namespace wmlab::sql
