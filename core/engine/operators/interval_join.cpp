#include "core/engine/operators/join_operator.h"

namespace wmlab {
namespace {

/// How far past a row's own time the last of its partners may lie.
Millis reachAhead(const Stage& stage, int side) {
    return side == kLeft ? stage.upper : -stage.lower;
}

/// The DataStream API's. Flink has a timer for each row; one for the earliest does the same.
class IntervalJoinOperator final : public JoinOperator {
public:
    IntervalJoinOperator(const Settings& settings, const Stage& stage) : JoinOperator(settings, stage) {}

private:
    void onRow(KeyId key, int side, Row row) override {
        if (row.time < m_currentWatermark) {
            lose(row);
            depart(row, RowExit::NotKept);
            return;
        }
        pairWithStored(key, side, row);
        store(key, side, row);
        lowerTimer(key, side, heldUntil(side, row));
    }

    void onSideTimer(KeyId key, int side, Millis /*due*/) override {
        takeUpTo(key, side, m_currentWatermark - std::max<Millis>(reachAhead(m_stage, side), 0));
        if (Rows& rows = rowsOf(key, side); !rows.empty())
            lowerTimer(key, side, heldUntil(side, *rows.begin()));
    }
};

/// SQL's RowTimeIntervalJoin.
class TimeIntervalJoin final : public JoinOperator {
public:
    TimeIntervalJoin(const Settings& settings, const Stage& stage) : JoinOperator(settings, stage) {}

private:
    Millis operatorTime() const { return std::max<Millis>(m_currentWatermark, 0); }

    void onRow(KeyId key, int side, Row row) override {
        const Millis lastPartner = row.time + reachAhead(m_stage, side);
        if (m_expiredUpTo[static_cast<std::size_t>(1 - side)] < lastPartner) {
            pairWithStored(key, side, row);
            expire(key, 1 - side);
        }
        if (operatorTime() < lastPartner) {
            store(key, side, row);
            if (!hasTimer(key, side))
                lowerTimer(key, side, lastPartner + 1);
            return;
        }
        depart(row, RowExit::NotKept);
        padIfAlone(side, row);
        if (!hasPaired(row) && row.time < m_currentWatermark)
            lose(row);
    }

    void onSideTimer(KeyId key, int side, Millis /*due*/) override {
        expire(key, side);
        Rows& rows = rowsOf(key, side);
        if (!rows.empty() && rows.begin()->time == 0)
            takeUpTo(key, side, kMaxWatermark, RowExit::Wiped);
        else if (!rows.empty())
            lowerTimer(key, side, heldUntil(side, *rows.begin()));
    }

    void initializeState(const Restored& restored) override {
        JoinOperator::initializeState(restored);
        m_expiredUpTo = {};
    }

    void expire(KeyId key, int side) {
        Millis& upTo = m_expiredUpTo[static_cast<std::size_t>(side)];
        upTo = m_currentWatermark == kMaxWatermark ? kMaxWatermark : operatorTime() - reachAhead(m_stage, side) - 1;
        for (const Row& row : takeUpTo(key, side, upTo))
            padIfAlone(side, row);
    }

    void padIfAlone(int side, Row row) {
        if (m_stage.outer && side == kLeft && !hasPaired(row))
            pair(row.index, kNone);
    }

    /// For each side, the time up to which rows have expired. Flink keeps one value for all keys.
    std::array<Millis, 2> m_expiredUpTo{};
};

class IntervalJoinType final : public JoinType {
public:
    const char* title() const override { return QT_TRANSLATE_NOOP("Tr", "Interval join"); }
    std::span<const StageField> fields() const override {
        static constexpr std::array kFields{StageField{"lower", &Stage::lower, QT_TRANSLATE_NOOP("Tr", "Lower bound"),
                                                       StageField::Range::Signed, StageField::Role::Main},
                                            StageField{"upper", &Stage::upper, QT_TRANSLATE_NOOP("Tr", "Upper bound"),
                                                       StageField::Range::Signed, StageField::Role::Main}};
        return kFields;
    }
    Millis length(const Stage& stage) const override { return std::max(stage.upper, -stage.lower); }
    TimeWindow joinInterval(const Stage& stage, int side, Millis time) const override {
        return {time - reachAhead(stage, 1 - side), time + reachAhead(stage, side) + 1};
    }
    std::optional<Millis> heldUntil(Api api, const Stage& stage, int side, Millis time) const override {
        return time + (api == Api::Sql ? reachAhead(stage, side) + 1 : std::max<Millis>(reachAhead(stage, side), 0));
    }
    bool matchesOnWatermark() const override { return false; }
    Millis matchTime(Api api, const Stage& /*stage*/, Millis left, Millis right) const override {
        return api == Api::Sql ? left : std::max(left, right);
    }
    Millis holdBack(Api api, const Stage& stage) const override { return api == Api::Sql ? length(stage) : 0; }
    std::unique_ptr<StageOperator> makeOperator(const Settings& settings, const Stage& stage) const override {
        if (settings.api == Api::Sql)
            return std::make_unique<TimeIntervalJoin>(settings, stage);
        return std::make_unique<IntervalJoinOperator>(settings, stage);
    }
};

} // namespace

const JoinType& intervalJoinType() {
    static const IntervalJoinType type;
    return type;
}

} // namespace wmlab
