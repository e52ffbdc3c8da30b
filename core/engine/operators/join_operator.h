#pragma once

#include "core/engine/operators/stage_operator.h"

#include <array>

namespace wmlab {

/// What the joins share: each key's rows of both sides by time, a timer for each, and the writing of their history.
class JoinOperator : public StageOperator {
protected:
    struct Row {
        Millis time;
        std::uint32_t index;
    };
    using Rows = TimeOrdered<Row, &Row::time>;

    JoinOperator(const Settings& settings, const Stage& stage)
        : StageOperator(settings, stage), m_stage(stage), m_api(settings.api), m_type(joinTypeOf(stage)) {}

    virtual void onRow(KeyId key, int side, Row row) = 0;
    virtual void onSideTimer(KeyId key, int side, Millis due) = 0;
    void flush() override;
    void snapshotState() override;
    void initializeState(const Restored& restored) override;

    Rows& rowsOf(KeyId key, int side) { return m_sides[key][static_cast<std::size_t>(side)].rows; }
    Millis heldUntil(int side, Row row) const { return *m_type.heldUntil(m_api, m_stage, side, row.time); }
    bool hasTimer(KeyId key, int side) const {
        return m_sides[key][static_cast<std::size_t>(side)].timer != kMaxWatermark;
    }
    /// Sets the side's one timer, or moves it down.
    void lowerTimer(KeyId key, int side, Millis due);

    /// Puts the row in state, after any others of the same time.
    void store(KeyId key, int side, Row row);
    /// Takes the rows up to and including `time` out of state. What it returns holds until its next call for the side.
    std::vector<Row>& takeUpTo(KeyId key, int side, Millis time, std::optional<RowExit> exit = std::nullopt);
    /// Notes that a row has left state, through the record or the watermark at hand unless `exit` says more.
    void depart(Row row, std::optional<RowExit> exit = std::nullopt);
    /// Counts the row as dropped, since it came too late to give a result.
    void lose(Row row);

    void pair(std::uint32_t left, std::uint32_t right);
    /// Pairs the row with each stored row of the other side that is in its reach.
    void pairWithStored(KeyId key, int side, Row row);
    bool hasPaired(Row row) const { return history().join.rows[row.index].firstMatch != kNone; }

    const Stage m_stage;

private:
    struct Side {
        Rows rows;
        Millis timer = kMaxWatermark;
    };

    void onElement(const Element& element) final;
    void onTimer(TimerQueue::Timer timer) final;
    void onFailure(const WindowLedger::Stamp& stamp) final;
    void countDepartures(std::int64_t change);
    /// Records that are no events take no part.
    void passOverUpTo(std::size_t row);

    Api m_api;
    const JoinType& m_type;
    std::vector<std::array<Side, 2>> m_sides;
    std::vector<std::array<Side, 2>> m_saved;
    std::size_t m_events = 0;
    std::array<std::vector<Row>, 2> m_taken;
    WindowLedger::Stamp m_now{};
};

} // namespace wmlab
