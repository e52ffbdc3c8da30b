#include "app/document/live/sources/reset_detector.h"

#ifdef Q_OS_WIN
#include <winsock2.h>
#else
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace wmlab {

#ifdef Q_OS_WIN

ResetDetector::ResetDetector(qintptr socket) {
    WSAPROTOCOL_INFOW shared{};
    WSADuplicateSocketW(static_cast<SOCKET>(socket), GetCurrentProcessId(), &shared);
    m_socket = static_cast<qintptr>(WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, &shared, 0,
                                               WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
}

ResetDetector::~ResetDetector() {
    closesocket(static_cast<SOCKET>(m_socket));
}

bool ResetDetector::wasReset() const {
    // After a proper end our half of the connection can still send.
    return send(static_cast<SOCKET>(m_socket), "", 0, 0) == SOCKET_ERROR;
}

#else

ResetDetector::ResetDetector(qintptr socket) : m_socket(dup(static_cast<int>(socket))) {}

ResetDetector::~ResetDetector() {
    close(static_cast<int>(m_socket));
}

bool ResetDetector::wasReset() const {
    // After a proper end our half of the connection is still open. After a reset there is no peer.
    sockaddr_storage peer{};
    socklen_t size = sizeof peer;
    return getpeername(static_cast<int>(m_socket), reinterpret_cast<sockaddr*>(&peer), &size) != 0;
}

#endif

} // namespace wmlab
