#pragma once

#include "app/document/background/worker.h"
#include "core/import/read_options.h"

#include <deque>

namespace wmlab {

/// Long work that the user asked for, and may watch and cancel. A read and a write never wait for each other.
///
/// The workspace's tasks outlive the window, so what they go on to do must not hold any part of it.
class Tasks : public QObject {
    Q_OBJECT

public:
    /// Runs in the background, and what it returns on the window's thread. What either throws is shown.
    using Work = std::function<Worker::Then(const Progress&)>;

    /// For opening something. It cancels the read before it, and is given up when the program ends.
    void read(const QString& title, Work work);
    /// For saves, exports and edits. They run in turn, and only the user cancels one.
    void write(const QString& title, Work work);
    /// Calls `next` once no write is left, which may be at once. It never does if one fails or is cancelled.
    void afterWrites(std::function<void()> next);
    /// Reports a task that cannot even start.
    void refuse(const QString& why) { emit failed(why); }

    void cancelRead() { m_reading.worker.cancel(); }
    bool isBusy() const { return onShow().worker.isBusy(); }

    // These three are about the write that is running, or else about the read.
    const QString& title() const { return onShow().title; }
    double share() const { return onShow().share; }
    void cancel();

signals:
    /// A task was asked for.
    void asked();
    void failed(const QString& message);

private:
    struct Track {
        QString title;
        std::atomic<double> share = 0;
        Worker worker;
    };

    const Track& onShow() const { return m_writing.worker.isBusy() ? m_writing : m_reading; }
    void start(Track& track, const QString& title, Work work);
    bool succeeds(const std::function<void()>& step);
    void goOn();

    std::deque<std::pair<QString, Work>> m_writes;
    std::deque<std::function<void()>> m_afterWrites;
    Track m_reading;
    Track m_writing;
};

} // namespace wmlab
