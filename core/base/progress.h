#pragma once

#include <functional>
#include <stop_token>

namespace wmlab {

/// Lets the caller of long work follow it and stop it. Work that is stopped throws Cancelled.
struct Progress {
    std::stop_token stop;
    /// Called on the working thread with the share that is done, from 0 to 1. May be empty.
    std::function<void(double)> report;
};

} // namespace wmlab
