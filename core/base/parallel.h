#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <stop_token>

namespace wmlab {

/// How many threads the core may use: the machine's cores, unless set. No result depends on it.
unsigned threadCount();
/// 0 restores the default.
void setThreadCount(unsigned count);

// The next two functions share one pool of threads.

/// Starts `job` at once, however much else is running or blocked. What it throws goes to the future.
std::future<void> runInBackground(std::function<void()> job);

/// Calls `work` with each index below `count`, and waits for all. If any throw, it throws what the lowest index threw.
/// The calling thread takes index 0, and may take all, so one index must never wait for another to begin.
/// A call and those nested in it share threadCount() threads.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// Thrown by long work whose std::stop_token was stopped.
struct Cancelled {};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Cancelled{};
}

} // namespace wmlab
