#pragma once

#include "core/engine/summary.h"

#include <memory>
#include <stop_token>

namespace wmlab {

/// One key's window in two runs: indexes into their windows, or kNone where a run lacks it.
struct WindowPair {
    std::uint32_t before = kNone;
    std::uint32_t after = kNone;
    /// It is in one run only, or its count or first firing differs.
    bool changed = false;
};

struct Comparison {
    /// Rows of the second run whose event is in both and had another outcome, or joined in only one, in rising order.
    std::vector<std::uint32_t> changedRows;
    /// How many of those were dropped only in the first run, and only in the second.
    std::size_t saved = 0;
    std::size_t lost = 0;
    /// By end, start and key. Sessions absorbed before they fired are left out.
    std::vector<WindowPair> windows;
    /// Indexes into `windows`.
    std::vector<std::uint32_t> changedWindows;
    Summary before;
    Summary after;
};

struct ComparedRuns {
    std::shared_ptr<const Run> before;
    std::shared_ptr<const Run> after;
    Comparison comparison;
};

/// The window's count of events. Under SQL it is the count that it fired with, since Flink's buffer may lose rows.
std::size_t countGivenBy(const Run& run, const Window& window);

/// The inputs may differ: events are matched by arrival, timestamp and key. Throws Cancelled.
Comparison compare(const Run& before, const Run& after, const std::stop_token& stop = {});

} // namespace wmlab
