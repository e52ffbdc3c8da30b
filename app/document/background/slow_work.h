#pragma once

#include "app/document/background/worker.h"

#include <QTimer>

namespace wmlab {

class Document;

/// Work that takes several runs. It starts after a pause, and waits while the document's own run needs the cores.
class SlowWork : public QObject {
public:
    /// `makeJob` is called each time that the work starts.
    SlowWork(const Document& document, std::function<Worker::Job()> makeJob);

    /// Cancels the work that is running.
    void startAfter(int milliseconds);
    void cancel();
    bool isBusy() const { return m_pause.isActive() || m_isPostponed || m_worker.isBusy(); }
    const Worker& worker() const { return m_worker; }

private:
    bool mustWaitForRun() const;

    const Document& m_document;
    QTimer m_pause;
    bool m_isPostponed = false;
    Worker m_worker;
};

} // namespace wmlab
