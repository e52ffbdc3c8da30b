#include "core/engine/operators/join_operator.h"

#include "core/engine/run_error.h"

namespace wmlab {

void JoinOperator::onElement(const Element& element) {
    if (element.key >= m_sides.size())
        m_sides.resize(m_keys.size());
    passOverUpTo(element.row);
    m_ledger.joinHistory().rows.push(JoinedRow{kNone, 0, RowExit::Held});
    m_now = stampOf(element);
    onRow(element.key, records().route()[element.row].stream, {element.time, element.row});
    const Column<RemovedRowCount>& departures = history().join.removedRows;
    m_ledger.notePeak(++m_events - (departures.empty() ? 0 : departures.back().total), m_now.at);
}

void JoinOperator::snapshotState() {
    m_saved = m_sides;
}

void JoinOperator::onFailure(const WindowLedger::Stamp& stamp) {
    m_now = stamp;
    for (KeyId key = 0; key < m_sides.size(); ++key) {
        takeUpTo(key, kLeft, kMaxWatermark, RowExit::ByFailure);
        takeUpTo(key, kRight, kMaxWatermark, RowExit::ByFailure);
    }
}

void JoinOperator::initializeState(const Restored& restored) {
    m_now = restored.stamp;
    m_sides = std::exchange(m_saved, {});
    for (std::uint32_t index = 0; index < 2 * m_sides.size(); ++index) {
        Side& side = m_sides[index / 2][index % 2];
        if (side.timer != kMaxWatermark)
            m_timers.push({side.timer, index});
        for (const Row& row : side.rows) {
            m_ledger.joinHistory().rows.edit(row.index) = restored.checkpoint.join.rows[row.index];
            countDepartures(-1);
        }
    }
}

void JoinOperator::lose(Row row) {
    // A row that a restart restored may already have been counted as dropped.
    if (history().late.empty() || history().late.back() < row.index)
        m_ledger.drop(row.index, records().at()[row.index], row.time);
}

void JoinOperator::onTimer(TimerQueue::Timer timer) {
    const KeyId key = timer.window / 2;
    // A timer that was moved earlier leaves its old entry in the queue, which is ignored here.
    if (Millis& set = m_sides[key][timer.window % 2].timer; set == timer.due) {
        set = kMaxWatermark;
        m_now = stampOf(timer);
        onSideTimer(key, static_cast<int>(timer.window % 2), timer.due);
    }
}

void JoinOperator::flush() {
    passOverUpTo(m_rows);
}

void JoinOperator::passOverUpTo(std::size_t row) {
    for (Column<JoinedRow>& rows = m_ledger.joinHistory().rows; rows.size() < row;)
        rows.push(JoinedRow{kNone, 0, RowExit::NotKept});
}

void JoinOperator::lowerTimer(KeyId key, int side, Millis due) {
    if (Millis& set = m_sides[key][static_cast<std::size_t>(side)].timer; due < set) {
        set = due;
        m_timers.push({due, 2 * key + static_cast<std::uint32_t>(side)});
    }
}

void JoinOperator::store(KeyId key, int side, Row row) {
    Rows& rows = rowsOf(key, side);
    rows.insert(rows.empty() || rows.newest().back().time <= row.time ? rows.end() : rows.lowerBound(row.time + 1),
                row);
}

std::vector<JoinOperator::Row>& JoinOperator::takeUpTo(KeyId key, int side, Millis time, std::optional<RowExit> exit) {
    Rows& rows = rowsOf(key, side);
    std::vector<Row>& taken = m_taken[static_cast<std::size_t>(side)];
    taken.clear();
    auto row = rows.begin();
    for (const auto end = rows.end(); row != end && row->time <= time; ++row) {
        taken.push_back(*row);
        depart(*row, exit);
    }
    if (!taken.empty())
        rows.eraseBefore(row);
    return taken;
}

void JoinOperator::depart(Row row, std::optional<RowExit> exit) {
    const bool byStep = m_now.cause != ResultCause::Event;
    JoinedRow& joined = m_ledger.joinHistory().rows.edit(row.index);
    joined.exit = exit.value_or(byStep ? RowExit::ByWatermark : RowExit::ByRecord);
    joined.goneBy = (byStep ? m_now.steps : m_now.records) - 1;
    countDepartures(1);
}

void JoinOperator::countDepartures(std::int64_t change) {
    Column<RemovedRowCount>& departures = m_ledger.joinHistory().removedRows;
    if (departures.empty() || departures.back().at != m_now.at)
        departures.push({m_now.at, departures.empty() ? 0 : departures.back().total});
    departures.edit(departures.size() - 1).total += static_cast<std::uint32_t>(change);
}

void JoinOperator::pair(std::uint32_t left, std::uint32_t right) {
    JoinHistory& join = m_ledger.joinHistory();
    const auto index = static_cast<std::uint32_t>(join.matches.size());
    if (index >= m_ledger.limit())
        throw RunError(RunError::Kind::TooManyMatches);
    join.matches.push({left, right, m_now.records, m_now.steps, m_now.cause == ResultCause::Watermark ? 1U : 0U});
    for (const std::uint32_t row : {left, right}) {
        if (row != kNone && join.rows[row].firstMatch == kNone)
            join.rows.edit(row).firstMatch = index;
    }
}

void JoinOperator::pairWithStored(KeyId key, int side, Row row) {
    const TimeWindow reach = m_type.joinInterval(m_stage, side, row.time);
    Rows& others = rowsOf(key, 1 - side);
    for (auto other = others.lowerBound(reach.start), end = others.end(); other != end && other->time < reach.end;
         ++other)
        pair(side == kLeft ? row.index : other->index, side == kLeft ? other->index : row.index);
}

} // namespace wmlab
