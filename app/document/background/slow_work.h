#pragma once

#include "app/document/background/worker.h"

#include <QTimer>

namespace wmlab {

class Document;

/// Work that takes several runs. It starts after a pause, and gives way while a slider's run needs the cores.
class SlowWork : public QObject {
public:
    /// `makeJob` is called each time that the work starts.
    SlowWork(const Document& document, std::function<Worker::Job()> makeJob);

    /// Drops what is under way.
    void startAfter(int milliseconds);
    void cancel();
    bool isBusy() const { return m_pause.isActive() || m_isHeld || m_worker.isBusy(); }
    const Worker& worker() const { return m_worker; }

private:
    bool mustGiveWay() const;

    const Document& m_document;
    QTimer m_pause;
    bool m_isHeld = false;
    Worker m_worker;
};

} // namespace wmlab
