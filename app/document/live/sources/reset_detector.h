#pragma once

#include <QtGlobal>

namespace wmlab {

/// A second handle on a connection. Qt reports a reset as it does a proper end, and closes its own handle first.
class ResetDetector {
public:
    explicit ResetDetector(qintptr socket);
    ~ResetDetector();
    Q_DISABLE_COPY_MOVE(ResetDetector)

    /// Asked once the connection has ended.
    bool wasReset() const;

private:
    qintptr m_socket;
};

} // namespace wmlab
