#pragma once

#include <QObject>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace wmlab {

/// One background thread on which only the newest job counts.
class Worker : public QObject {
    Q_OBJECT

public:
    /// What to do with a job's result on the window's thread. It is never called for a cancelled job.
    using Then = std::function<void()>;
    /// Runs on the background thread, so it must hold copies of what it reads. It may throw Cancelled, and no other.
    using Job = std::function<Then(const std::stop_token&)>;

    explicit Worker(QObject* parent = nullptr);
    /// Cancels, and waits for the job to notice.
    ~Worker() override;

    /// Cancels the job that is running, and runs this one.
    void replace(Job job);
    /// Lets the running job finish and deliver, and then runs this one in place of any that waits.
    void follow(Job job);
    void cancel();
    bool isBusy() const { return m_busy; }

signals:
    void busyChanged(bool busy);

private:
    void serve(const std::stop_token& quit);
    void setBusy(bool busy);

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    Job m_waiting;
    std::stop_source m_stop;
    std::uint64_t m_newest = 0;
    bool m_busy = false;
    std::jthread m_thread;
};

} // namespace wmlab
