#pragma once

#include "core/engine/run.h"

#include <QString>

#include <stop_token>

namespace wmlab {

struct Remedy {
    /// `Delay 6.001 s`.
    QString label;
    Settings settings;
};

/// For a dropped event, the smallest idleness, delay and allowed lateness that would each have kept it, as far as
/// any would. Each is proved by a run. Throws Cancelled.
std::vector<Remedy> remediesFor(const Run& run, std::size_t row, const std::stop_token& stop = {});

} // namespace wmlab
