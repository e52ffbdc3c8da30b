#include "core/text/files/interrupt.h"

#include <atomic>
#include <csignal>
#include <tuple>

namespace wmlab {
namespace {

std::atomic<bool> wasInterrupted = false;

} // namespace

InterruptListener::InterruptListener() {
    wasInterrupted = false;
    // A signal handler may only set a flag, so a thread turns the flag into the request.
    m_poller = std::jthread([this](const std::stop_token& finished) {
        while (!finished.stop_requested() && !wasInterrupted)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        m_stop.request_stop();
    });
    m_usualHandler = std::signal(SIGINT, [](int /*signal*/) { wasInterrupted = true; });
}

InterruptListener::~InterruptListener() {
    std::ignore = std::signal(SIGINT, m_usualHandler);
}

} // namespace wmlab
