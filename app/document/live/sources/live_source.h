#pragma once

#include "app/document/live/live_request.h"

#include <QObject>

#include <memory>

namespace wmlab {

class Inbox;

/// Reads bytes from outside into an inbox. It is made on the window's thread and then moved to its own, where it
/// never waits long in a read, so that it can always be stopped.
class LiveSource : public QObject {
public:
    /// Begins, or tries again at once after a failure.
    virtual void start() = 0;
};

/// The request's options must be valid. Null for the console and the generator, which read nothing.
std::unique_ptr<LiveSource> sourceFor(const LiveRequest& request, Inbox& inbox);

} // namespace wmlab
