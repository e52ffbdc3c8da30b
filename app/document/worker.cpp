#include "app/document/worker.h"

#include "core/model/parallel.h"

namespace wmlab {

Worker::Worker(QObject* parent) : QObject(parent), m_thread([this](const std::stop_token& quit) { serve(quit); }) {}

Worker::~Worker() {
    const std::scoped_lock lock(m_mutex);
    m_waiting = nullptr;
    m_stop.request_stop();
}

void Worker::replace(Job job) {
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting = nullptr;
        std::exchange(m_stop, {}).request_stop();
    }
    follow(std::move(job));
}

void Worker::follow(Job job) {
    const bool busy = job != nullptr;
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting = std::move(job);
        ++m_newest;
    }
    m_wake.notify_one();
    setBusy(busy);
}

void Worker::cancel() {
    replace(nullptr);
}

void Worker::serve(const std::stop_token& quit) {
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, quit, [this] { return m_waiting != nullptr; })) {
        Job job = std::exchange(m_waiting, nullptr);
        const std::stop_token stop = m_stop.get_token();
        const std::uint64_t number = m_newest;
        lock.unlock();
        Then then;
        try {
            then = job(stop);
        } catch (const Cancelled&) {
            then = nullptr;
        }
        job = nullptr;
        QMetaObject::invokeMethod(this, [this, stop, number, then = std::move(then)] {
            if (stop.stop_requested())
                return;
            setBusy(number != m_newest);
            if (then)
                then();
        });
        lock.lock();
    }
}

void Worker::setBusy(bool busy) {
    if (std::exchange(m_busy, busy) != busy)
        emit busyChanged(busy);
}

} // namespace wmlab
