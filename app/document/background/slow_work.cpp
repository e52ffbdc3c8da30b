#include "app/document/background/slow_work.h"

#include "app/document/document.h"

namespace wmlab {

SlowWork::SlowWork(const Document& document, std::function<Worker::Job()> makeJob) : m_document(document) {
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, [this, makeJob = std::move(makeJob)] {
        m_isPostponed = mustWaitForRun();
        if (!m_isPostponed)
            m_worker.replace(makeJob());
    });
    connect(&document, &Document::runningChanged, this, [this] {
        if (m_isPostponed || (mustWaitForRun() && m_worker.isBusy()))
            startAfter(m_pause.interval());
    });
}

void SlowWork::startAfter(int milliseconds) {
    cancel();
    m_pause.start(milliseconds);
}

void SlowWork::cancel() {
    m_isPostponed = false;
    m_pause.stop();
    m_worker.cancel();
}

bool SlowWork::mustWaitForRun() const {
    // A live stream always has a run under way, so waiting for it would never end.
    return m_document.isRunning() && !m_document.isLive();
}

} // namespace wmlab
