#include "core/engine/stages/join_operator.h"

#include "core/engine/run_error.h"

namespace wmlab {

void JoinOperator::onElement(const Element& element) {
    if (element.key >= m_sides.size())
        m_sides.resize(m_keys.size());
    passOverUpTo(element.row);
    m_ledger.joinHistory().rows.push(JoinedRow{kNone, 0, Exit::Held});
    m_now = stampOf(element);
    onRow(element.key, records().route()[element.row].stream, {element.time, element.row});
}

void JoinOperator::onTimer(TimerQueue::Timer timer) {
    const KeyId key = timer.window / 2;
    // One that was moved down has left this behind.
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
        rows.push(JoinedRow{kNone, 0, Exit::NotKept});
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

std::vector<JoinOperator::Row>& JoinOperator::takeUpTo(KeyId key, int side, Millis time, std::optional<Exit> exit) {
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

void JoinOperator::depart(Row row, std::optional<Exit> exit) {
    JoinHistory& join = m_ledger.joinHistory();
    const bool byWatermark = m_now.cause == ResultCause::Watermark;
    JoinedRow& joined = join.rows.edit(row.index);
    joined.exit = exit.value_or(byWatermark ? Exit::ByWatermark : Exit::ByRecord);
    joined.goneBy = (byWatermark ? m_now.steps : m_now.records) - 1;
    if (join.departures.empty() || join.departures.back().at != m_now.at)
        join.departures.push({m_now.at, join.departures.empty() ? 0 : join.departures.back().total});
    ++join.departures.edit(join.departures.size() - 1).total;
}

void JoinOperator::pair(std::uint32_t left, std::uint32_t right) {
    JoinHistory& join = m_ledger.joinHistory();
    const auto index = static_cast<std::uint32_t>(join.pairs.size());
    if (index >= m_ledger.limit())
        throw RunError(RunError::Kind::TooManyPairs);
    join.pairs.push({left, right, m_now.records, m_now.steps, m_now.cause == ResultCause::Watermark ? 1U : 0U});
    for (const std::uint32_t row : {left, right}) {
        if (row != kNone && join.rows[row].firstPair == kNone)
            join.rows.edit(row).firstPair = index;
    }
}

void JoinOperator::pairWithStored(KeyId key, int side, Row row) {
    const TimeWindow reach = m_type.reach(m_stage, side, row.time);
    Rows& others = rowsOf(key, 1 - side);
    for (auto other = others.lowerBound(reach.start), end = others.end(); other != end && other->time < reach.end;
         ++other)
        pair(side == kLeft ? row.index : other->index, side == kLeft ? other->index : row.index);
}

} // namespace wmlab
