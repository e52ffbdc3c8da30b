#pragma once

#include "app/document/live/sources/feed.h"
#include "app/document/live/sources/live_source.h"

#include <QTimer>

namespace wmlab {

/// A source with one timer, which calls start() again.
class TimedSource : public LiveSource {
public:
    TimedSource(LiveRequest request, Inbox& inbox) : m_request(std::move(request)), m_inbox(inbox) {
        m_again.setSingleShot(true);
        connect(&m_again, &QTimer::timeout, this, &LiveSource::start);
    }

protected:
    using State = SourceStatus::State;
    static constexpr int kRetryMillis = 1000;

    const LiveRequest& request() const { return m_request; }
    Inbox& inbox() const { return m_inbox; }
    void startAgainIn(int millis) { m_again.start(millis); }

private:
    LiveRequest m_request;
    Inbox& m_inbox;
    QTimer m_again{this};
};

std::unique_ptr<LiveSource> clientSource(const LiveRequest& request, Inbox& inbox);
std::unique_ptr<LiveSource> listeningSource(const LiveRequest& request, Inbox& inbox);
std::unique_ptr<LiveSource> fileSource(const LiveRequest& request, Inbox& inbox);
std::unique_ptr<LiveSource> standardInputSource(const LiveRequest& request, Inbox& inbox);

} // namespace wmlab
