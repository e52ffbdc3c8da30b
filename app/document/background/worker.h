#pragma once

#include <QObject>

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>

namespace wmlab {

/// Runs jobs on the core's pool, one at a time. A new job replaces the one that is waiting.
class Worker : public QObject {
    Q_OBJECT

public:
    /// What to do with a job's result on the window's thread. It is never called for a cancelled job.
    using Then = std::function<void()>;
    /// Runs on another thread, so it must hold copies of what it reads. It may throw anything.
    using Job = std::function<Then(const std::stop_token&)>;

    Worker() = default;
    /// Cancels, and waits for the job to notice.
    ~Worker() override;

    /// Cancels the job that is running, and runs this one.
    void replace(Job job);
    /// Lets the running job finish and deliver, and then runs this one in place of any that waits.
    void follow(Job job);
    void cancel() { replace(nullptr); }
    bool isBusy() const { return m_busy; }

signals:
    void busyChanged(bool busy);
    /// The job or its `Then` threw something other than Cancelled. The FailureAlarm is raised too.
    void failed(const std::exception_ptr& failure);

private:
    struct Outcome {
        Then then;
        std::exception_ptr failure;
    };

    static Outcome attempt(const Job& job, const std::stop_token& stop);
    void serve();
    void deliver(const Outcome& outcome, const std::stop_token& stop, std::uint64_t number);
    void finish(Outcome outcome);
    void setBusy(bool busy);

    std::mutex m_mutex;
    std::condition_variable m_served;
    /// Whether a thread of the pool is running its jobs.
    bool m_serving = false;
    Job m_waiting;
    std::stop_source m_stop;
    std::uint64_t m_newest = 0;
    bool m_busy = false;
};

} // namespace wmlab
