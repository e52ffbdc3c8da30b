#pragma once

#include "app/document/background/worker.h"
#include "core/import/read_options.h"

#include <deque>

namespace wmlab {

/// Long work that the user asked for, and may watch and cancel. A read and a write never wait for each other.
///
/// The workspace's tasks outlive the window, so their callbacks must not refer to any part of it.
class Tasks : public QObject {
    Q_OBJECT

public:
    /// Runs in the background, and what it returns on the window's thread. What either throws is shown.
    using Work = std::function<Worker::Then(const Progress&)>;

    /// For opening something. It cancels the read before it, and is cancelled when the program ends.
    void read(const QString& title, Work work);
    /// For saves, exports and edits. They run in turn, and only the user cancels one.
    void write(const QString& title, Work work);
    /// Calls `next` once no write is left, which may be at once. It never does if one fails or is cancelled.
    void afterWrites(std::function<void()> next);
    /// As write(), with a title that names the file.
    void save(const QString& path, Work work);
    /// Does the action now, and reports whatever it throws. Returns whether it succeeded.
    bool attempt(const std::function<void()>& action);
    void reportError(const QString& message) { emit failed(message); }

    void cancelRead() { m_reading.worker.cancel(); }
    bool isBusy() const { return shown().worker.isBusy(); }

    // These three refer to the running write or, if there is none, to the read.
    const QString& title() const { return shown().title; }
    double share() const { return shown().share; }
    void cancel();

signals:
    /// A task was asked for.
    void asked();
    void failed(const QString& message);

private:
    struct Queue {
        QString title;
        std::atomic<double> share = 0;
        Worker worker;
    };

    const Queue& shown() const { return m_writing.worker.isBusy() ? m_writing : m_reading; }
    void start(Queue& queue, const QString& title, Work work);
    void startNext();

    std::deque<std::pair<QString, Work>> m_writes;
    std::deque<std::function<void()>> m_afterWrites;
    Queue m_reading;
    Queue m_writing;
};

} // namespace wmlab
