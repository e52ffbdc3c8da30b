#include "app/document/background/tasks.h"

#include "app/document/background/failure_alarm.h"
#include "core/base/parallel.h"

namespace wmlab {

void Tasks::read(const QString& title, Work work) {
    emit asked();
    start(m_reading, title, std::move(work));
}

void Tasks::write(const QString& title, Work work) {
    emit asked();
    m_writes.emplace_back(title, std::move(work));
    goOn();
}

void Tasks::afterWrites(std::function<void()> next) {
    m_afterWrites.push_back(std::move(next));
    goOn();
}

void Tasks::cancel() {
    if (!m_writing.worker.isBusy()) {
        cancelRead();
        return;
    }
    m_writing.worker.cancel();
    m_afterWrites.clear();
    goOn();
}

void Tasks::start(Track& track, const QString& title, Work work) {
    track.title = title;
    track.share = 0;
    track.worker.replace([this, &track, work = std::move(work)](const std::stop_token& stop) -> Worker::Then {
        Worker::Then then;
        try {
            then = work({stop, [&track](double share) { track.share = share; }});
        } catch (const Cancelled&) {
            then = nullptr;
        } catch (...) {
            then = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
        return [this, &track, then] {
            if (then && !succeeds(then) && &track == &m_writing)
                m_afterWrites.clear();
            goOn();
        };
    });
}

bool Tasks::succeeds(const std::function<void()>& step) {
    try {
        step();
        return true;
    } catch (...) {
        emit failed(failureText(std::current_exception()));
    }
    return false;
}

void Tasks::goOn() {
    while (!m_writing.worker.isBusy() && !(m_writes.empty() && m_afterWrites.empty())) {
        if (!m_writes.empty()) {
            auto [title, work] = std::move(m_writes.front());
            m_writes.pop_front();
            start(m_writing, title, std::move(work));
        } else {
            const std::function<void()> next = std::move(m_afterWrites.front());
            m_afterWrites.pop_front();
            succeeds(next);
        }
    }
}

} // namespace wmlab
