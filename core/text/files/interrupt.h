#pragma once

#include <QtGlobal>

#include <thread>

namespace wmlab {

/// While this exists, Ctrl+C requests a stop and does not end the program. There may be only one at a time.
class InterruptListener {
public:
    InterruptListener();
    ~InterruptListener();
    Q_DISABLE_COPY_MOVE(InterruptListener)

    std::stop_token stopToken() const { return m_stop.get_token(); }

private:
    void (*m_usualHandler)(int) = nullptr;
    std::stop_source m_stop;
    std::jthread m_poller;
};

} // namespace wmlab
