#pragma once

#include "core/base/parallel.h"
#include "core/model/event_log.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace wmlab {

/// Takes records to another core, which appends them to a log while the thread that pushes them goes on.
class RecordQueue {
public:
    void push(const Record& record) {
        m_slice.push_back(record);
        if (m_slice.size() == kChunkRows) [[unlikely]]
            handOver(false);
    }
    void close() { handOver(true); }

    /// Returns once the queue is closed and empty.
    void drainInto(EventLog& log, const std::stop_token& stop) {
        for (std::unique_lock lock(m_mutex);; lock.lock()) {
            m_changed.wait(lock, [this] { return m_closed || !m_slices.empty(); });
            if (m_slices.empty())
                return;
            const std::vector<Record> slice = std::move(m_slices.front());
            m_slices.pop_front();
            lock.unlock();
            throwIfStopped(stop);
            log.append(slice);
        }
    }

private:
    void handOver(bool isLast) {
        const std::scoped_lock lock(m_mutex);
        m_closed = isLast;
        m_changed.notify_one();
        m_slices.push_back(std::exchange(m_slice, {}));
        m_slice.reserve(isLast ? 0 : kChunkRows);
    }

    std::vector<Record> m_slice;
    // On a cache line apart from m_slice, which is written for every record.
    alignas(64) std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::vector<Record>> m_slices;
    bool m_closed = false;
};

} // namespace wmlab
