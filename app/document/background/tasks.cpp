#include "app/document/background/tasks.h"

#include "app/document/background/failure_alarm.h"
#include "core/base/parallel.h"

#include <QFileInfo>

namespace wmlab {

void Tasks::read(const QString& title, Work work) {
    emit asked();
    start(m_reading, title, std::move(work));
}

void Tasks::write(const QString& title, Work work) {
    emit asked();
    m_writes.emplace_back(title, std::move(work));
    startNext();
}

void Tasks::save(const QString& path, Work work) {
    write(tr("Saving %1…").arg(QFileInfo(path).fileName()), std::move(work));
}

void Tasks::afterWrites(std::function<void()> next) {
    m_afterWrites.push_back(std::move(next));
    startNext();
}

void Tasks::cancel() {
    if (!m_writing.worker.isBusy()) {
        cancelRead();
        return;
    }
    m_writing.worker.cancel();
    m_afterWrites.clear();
    startNext();
}

void Tasks::start(Queue& queue, const QString& title, Work work) {
    queue.title = title;
    queue.share = 0;
    queue.worker.replace([this, &queue, work = std::move(work)](const std::stop_token& stop) -> Worker::Then {
        Worker::Then then;
        try {
            then = work({stop, [&queue](double share) { queue.share = share; }});
        } catch (const Cancelled&) {
            then = nullptr;
        } catch (...) {
            then = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
        return [this, &queue, then] {
            const bool succeeded = !then || attempt(then);
            if (!succeeded && &queue == &m_writing)
                m_afterWrites.clear();
            startNext();
        };
    });
}

bool Tasks::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (...) {
        emit failed(failureText(std::current_exception()));
    }
    return false;
}

void Tasks::startNext() {
    while (!m_writing.worker.isBusy() && !(m_writes.empty() && m_afterWrites.empty())) {
        if (!m_writes.empty()) {
            auto [title, work] = std::move(m_writes.front());
            m_writes.pop_front();
            start(m_writing, title, std::move(work));
        } else {
            const std::function<void()> next = std::move(m_afterWrites.front());
            m_afterWrites.pop_front();
            attempt(next);
        }
    }
}

} // namespace wmlab
