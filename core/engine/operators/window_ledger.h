#pragma once

#include "core/base/chunk_supply.h"
#include "core/engine/history/stage_history.h"
#include "core/engine/operators/time_ordered.h"

namespace wmlab {

/// A window that is not closed yet, with its running totals.
struct LiveWindow {
    Millis start;
    Millis end;
    double sum;
    std::uint32_t count;
    /// In StageHistory::windows.
    std::uint32_t index;
};

using LiveWindows = TimeOrdered<LiveWindow, &LiveWindow::start>;

/// What a firing gives.
struct Contents {
    std::uint32_t count;
    double sum;

    void add(const Contents& more) {
        count += more.count;
        sum += more.sum;
    }
};

/// Writes the life of windows into a StageHistory. It decides nothing. Past a limit it throws RunError.
class WindowLedger {
public:
    /// When a result comes about, and why.
    struct Stamp {
        Millis at;
        std::uint32_t records;
        std::uint32_t steps;
        ResultCause cause;
    };

    struct Outcome {
        /// Set if the window fires.
        std::optional<Contents> contents;
        bool closes = false;
        bool early = false;
    };

    const StageHistory& history() const { return m_history; }
    /// The most windows, and the most firings, that the history may hold.
    void setLimit(std::size_t most) { m_most = most; }

    std::size_t limit() const { return m_most; }
    /// A join writes its own history, through this.
    JoinHistory& joinHistory() { return m_history.join; }

    /// Returns the new window's index.
    std::uint32_t open(KeyId key, TimeWindow bounds, std::size_t record);
    /// The windows that are neither closed nor absorbed.
    std::size_t held() const;
    void notePeak(std::size_t held, Millis at) {
        if (held > m_history.peak.held)
            m_history.peak = {held, at};
    }
    /// Closes every window, with no result.
    void fail(const Stamp& stamp);
    /// Opens a copy of each window that was held then. Returns the new index by the old, or kNone.
    std::vector<std::uint32_t> restore(const StageHistory& checkpoint);
    void resize(std::uint32_t index, TimeWindow bounds);
    void absorb(std::uint32_t index, std::uint32_t into, std::size_t record, Millis at);
    void updateTotals(const LiveWindow& live);
    void report(const LiveWindow& live, const Stamp& stamp, const Outcome& outcome);
    /// The session that the record joined. Records that were passed over joined none.
    void join(std::size_t record, const LiveWindow& session);
    void joinNone(std::size_t records);
    void drop(std::size_t record, Millis at, Millis timestamp);

private:
    void markGone(std::uint32_t index, Millis at);

    StageHistory m_history;
    ChunkSupply<Window> m_windowSupply;
    ChunkSupply<Result> m_resultSupply;
    std::size_t m_most = 0;
    std::uint32_t m_firings = 0;
    std::uint32_t m_settled = 0;
    std::uint32_t m_closings = 0;
};

} // namespace wmlab
