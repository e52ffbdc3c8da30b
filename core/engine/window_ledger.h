#pragma once

#include "core/engine/live_windows.h"
#include "core/engine/run.h"

namespace wmlab {

/// Writes the life of windows into an OperatorHistory. It decides nothing. Past a limit it throws RunError.
class WindowLedger {
public:
    /// When a result comes about, and why.
    struct Stamp {
        Millis at;
        std::uint32_t records;
        std::uint32_t steps;
        ResultCause cause;
    };

    /// Keeps a reference to `history`.
    explicit WindowLedger(OperatorHistory& history) : m_history(history) {}

    /// Returns the new window's index.
    std::uint32_t open(KeyId key, TimeWindow bounds, std::size_t record);
    void resize(std::uint32_t index, TimeWindow bounds);
    void absorb(std::uint32_t index, std::uint32_t into, std::size_t record, Millis at);
    void updateTotals(const LiveWindow& live);
    void report(const LiveWindow& live, const Stamp& stamp, bool fires, bool closes);
    void drop(std::size_t record, Millis at, Millis timestamp);

private:
    void markGone(std::uint32_t index, Millis at);

    OperatorHistory& m_history;
    std::uint32_t m_firings = 0;
    std::uint32_t m_firstFirings = 0;
};

} // namespace wmlab
