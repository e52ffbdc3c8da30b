#pragma once

#include <QtGlobal>

namespace wmlab {

/// A second handle on a connection. Qt reports a reset as it does a proper end, and closes its own handle first.
class ConnectionWatch {
public:
    explicit ConnectionWatch(qintptr socket);
    ~ConnectionWatch();
    Q_DISABLE_COPY_MOVE(ConnectionWatch)

    /// Asked once the connection has ended.
    bool wasReset() const;

private:
    qintptr m_socket;
};

} // namespace wmlab
