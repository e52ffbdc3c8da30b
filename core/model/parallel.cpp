#include "core/model/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace wmlab {
namespace {

std::atomic<unsigned> chosenThreadCount = 0;

} // namespace

unsigned threadCount() {
    static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    const unsigned chosen = chosenThreadCount;
    return chosen != 0 ? chosen : cores;
}

void setThreadCount(unsigned count) {
    chosenThreadCount = count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> errors(count);
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                errors[index] = std::current_exception();
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (std::size_t started = 1; started < std::min<std::size_t>(count, threadCount()); ++started)
            helpers.emplace_back(drain);
        drain();
    }
    for (const std::exception_ptr& error : errors) {
        if (error)
            std::rethrow_exception(error);
    }
}

} // namespace wmlab
