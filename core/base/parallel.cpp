#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

namespace wmlab {
namespace {

std::atomic<unsigned> chosenThreadCount = 0;

/// A parallelFor and those nested in it. They share threadCount() threads, independently of other teams.
struct Team {
    /// How many more threads it may have. Guarded by the pool's mutex.
    std::ptrdiff_t spare = 0;
};

thread_local Team* currentTeam = nullptr;

/// One call of parallelFor, on its caller's stack.
struct Loop {
    /// Works on `index`, and then on each index that no other thread has taken.
    void workFrom(std::size_t index) {
        Team* const outer = std::exchange(currentTeam, &team);
        for (; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                const std::scoped_lock lock(errorMutex);
                if (!error || index < errorIndex) {
                    error = std::current_exception();
                    errorIndex = index;
                }
            }
        }
        currentTeam = outer;
    }

    const std::function<void(std::size_t)>& work;
    const std::size_t count;
    Team& team;
    /// The first index is the caller's.
    std::atomic<std::size_t> next = 1;

    std::mutex errorMutex;
    std::exception_ptr error;
    std::size_t errorIndex = 0;

    /// Guarded by the pool's mutex.
    std::size_t helpers = 0;
    std::condition_variable helperLeft;
};

/// Keeps threads between uses, and starts another whenever work would otherwise wait. So a job that is long or
/// blocked never delays another.
class Pool {
public:
    /// Never destroyed, so that its sleeping threads need no waking when the program ends.
    static Pool& instance() {
        static Pool& pool = *new Pool;
        return pool;
    }

    void start(std::function<void()> job) {
        std::list<Request> requests;
        requests.push_back({std::move(job)});
        const std::scoped_lock lock(m_mutex);
        offer(requests);
        if (m_threads == 0) {
            m_requests.clear();
            throw std::bad_alloc();
        }
    }

    void run(Loop& loop) {
        std::unique_lock lock(m_mutex);
        const auto wanted =
            std::min(loop.count - 1, static_cast<std::size_t>(std::max<std::ptrdiff_t>(loop.team.spare, 0)));
        std::list<Request> requests(wanted, {.loop = &loop});
        loop.team.spare -= std::ssize(requests);
        offer(requests);
        lock.unlock();
        loop.workFrom(0);
        lock.lock();
        // Only helpers that have begun are waited for, which is why nesting cannot deadlock.
        loop.team.spare += static_cast<std::ptrdiff_t>(
            m_requests.remove_if([&loop](const Request& request) { return request.loop == &loop; }));
        // While this thread waits, a nested loop may use another thread in its place.
        ++loop.team.spare;
        loop.helperLeft.wait(lock, [&loop] { return loop.helpers == 0; });
        --loop.team.spare;
    }

private:
    /// A job to run, or a loop to help with.
    struct Request {
        std::function<void()> job;
        Loop* loop = nullptr;
    };

    void offer(std::list<Request>& requests) {
        for (std::size_t count = requests.size(); count > 0; --count)
            m_wake.notify_one();
        m_requests.splice(m_requests.end(), requests);
        try {
            for (; m_idle < m_requests.size(); ++m_idle, ++m_threads)
                std::thread([this] { serve(); }).detach();
        } catch (const std::exception&) {
            // The system has no more threads, so the requests wait for the existing ones.
            return;
        }
    }

    [[noreturn]] void serve() {
        for (std::unique_lock lock(m_mutex);; ++m_idle) {
            m_wake.wait(lock, [this] { return !m_requests.empty(); });
            Request request = std::move(m_requests.front());
            m_requests.pop_front();
            --m_idle;
            if (Loop* const loop = request.loop) {
                ++loop->helpers;
                lock.unlock();
                loop->workFrom(loop->next++);
                lock.lock();
                ++loop->team.spare;
                --loop->helpers;
                loop->helperLeft.notify_one();
            } else {
                lock.unlock();
                std::exchange(request.job, nullptr)();
                lock.lock();
            }
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::list<Request> m_requests;
    std::size_t m_threads = 0;
    std::size_t m_idle = 0;
};

} // namespace

unsigned threadCount() {
    static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    const unsigned chosen = chosenThreadCount;
    return chosen != 0 ? chosen : cores;
}

void setThreadCount(unsigned count) {
    chosenThreadCount = count;
}

std::future<void> runInBackground(std::function<void()> job) {
    const auto task = std::make_shared<std::packaged_task<void()>>(std::move(job));
    std::future<void> done = task->get_future();
    Pool::instance().start([task] { (*task)(); });
    return done;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    Team own{static_cast<std::ptrdiff_t>(threadCount()) - 1};
    Loop loop{work, count, currentTeam != nullptr ? *currentTeam : own};
    if (count > 1)
        Pool::instance().run(loop);
    else
        loop.workFrom(0);
    if (loop.error)
        std::rethrow_exception(loop.error);
}

} // namespace wmlab
