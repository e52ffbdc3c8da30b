#pragma once

#include "app/render/view_state.h"
#include "core/engine/history/history_cursor.h"

namespace wmlab {

/// What a playhead has just passed, which stays in flight for a while. Its clock is the caller's, in milliseconds.
class Flights {
public:
    static constexpr qint64 kMillis = 500;

    Flights(const Run& run, Millis playhead) : m_cursor(HistoryCursor::after(run, playhead)) {}

    /// `run` must go on from the run before. If the playhead has gone back, all flights end at once.
    void follow(const Run& run, Millis playhead, qint64 now);
    std::vector<Flight> at(qint64 now) const;

private:
    HistoryCursor m_cursor;
    /// Each item, and the time at which its flight began.
    std::vector<std::pair<Item, qint64>> m_flying;
};

} // namespace wmlab
