#pragma once

#include "app/render/view_state.h"
#include "core/engine/history/history_cursor.h"

namespace wmlab {

/// Animates the records, watermarks and results that the playhead has just passed, each for kMillis.
/// `now` is the caller's own clock, in milliseconds.
class Flights {
public:
    static constexpr qint64 kMillis = 500;

    Flights(const Run& run, Millis playhead) : m_cursor(HistoryCursor::after(run, playhead)) {}

    /// `run` must be the previous run, or continue it. If the playhead has gone back, all flights end at once.
    void follow(const Run& run, Millis playhead, qint64 now);
    std::vector<Flight> at(qint64 now) const;

private:
    HistoryCursor m_cursor;
    /// Each item, and the time at which its flight began.
    std::vector<std::pair<Item, qint64>> m_flying;
};

} // namespace wmlab
