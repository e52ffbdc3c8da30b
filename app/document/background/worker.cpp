#include "app/document/background/worker.h"

#include "app/document/background/failure_alarm.h"
#include "core/base/parallel.h"

#include <QThread>

namespace wmlab {

Worker::~Worker() {
    std::unique_lock lock(m_mutex);
    m_waiting = nullptr;
    m_stop.request_stop();
    m_served.wait(lock, [this] { return !m_serving; });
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
        if (busy && !m_serving) {
            runInBackground([this] { serve(); });
            m_serving = true;
        }
        m_waiting = std::move(job);
        ++m_newest;
    }
    setBusy(busy);
}

Worker::Outcome Worker::attempt(const Job& job, const std::stop_token& stop) {
    try {
        return {job(stop)};
    } catch (const Cancelled&) {
        return {};
    } catch (...) {
        return {nullptr, std::current_exception()};
    }
}

void Worker::serve() {
    std::unique_lock lock(m_mutex);
    while (m_waiting) {
        Job job = std::exchange(m_waiting, nullptr);
        const std::stop_token stop = m_stop.get_token();
        const std::uint64_t number = m_newest;
        lock.unlock();
        Outcome outcome = attempt(job, stop);
        job = nullptr;
        deliver(outcome, stop, number);
        outcome = {};
        lock.lock();
    }
    m_serving = false;
    m_served.notify_all();
}

void Worker::deliver(const Outcome& outcome, const std::stop_token& stop, std::uint64_t number) {
    while (!stop.stop_requested()) {
        try {
            QMetaObject::invokeMethod(this, [this, stop, number, outcome] {
                if (stop.stop_requested())
                    return;
                setBusy(number != m_newest);
                finish(outcome);
            });
            return;
        } catch (const std::bad_alloc&) {
            // Another job has taken the last of the memory, and is about to fail and give it back.
            QThread::msleep(10);
        }
    }
}

void Worker::finish(Outcome outcome) {
    try {
        if (outcome.then)
            outcome.then();
    } catch (...) {
        outcome.failure = std::current_exception();
    }
    if (outcome.failure) {
        emit failed(outcome.failure);
        FailureAlarm::raise(outcome.failure);
    }
}

void Worker::setBusy(bool busy) {
    if (m_busy == busy)
        return;
    m_busy = busy;
    emit busyChanged(busy);
}

} // namespace wmlab
