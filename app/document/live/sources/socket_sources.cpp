#include "app/document/live/sources/live_source.h"
#include "app/document/live/sources/reset_detector.h"
#include "core/text/tr.h"
#include <QHostInfo>
#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>

namespace wmlab {
namespace {

class SocketSource : public LiveSource {
public:
    using LiveSource::LiveSource;

protected:
    /// Feeds the inbox from a connected socket, and deletes the socket when it closes.
    void readFrom(QTcpSocket* socket, const std::function<void()>& closed) {
        // With a bounded buffer, a full inbox holds the sender back through TCP.
        socket->setReadBufferSize(4 * Feed::kPieceBytes);
        socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
        const auto feed = std::make_shared<Feed>(inbox(), request().options);
        const auto reset = std::make_shared<ResetDetector>(socket->socketDescriptor());
        connect(socket, &QIODevice::readyRead, this, [=] { feed->take(socket->readAll()); });
        connect(socket, &QAbstractSocket::disconnected, this, [=] {
            if (socket->isOpen())
                feed->take(socket->readAll());
            feed->finish(socket->error() == QAbstractSocket::RemoteHostClosedError && !reset->wasReset());
            socket->deleteLater();
            closed();
        });
    }
};

class ClientSource : public SocketSource {
public:
    ClientSource(const LiveRequest& request, Inbox& inbox) : SocketSource(request, inbox) {
        inbox.report(State::Open, Tr::tr("Connecting to %1…").arg(request.endpoint.text()));
    }

    void start() override {
        if (m_busy)
            return;
        m_busy = true;
        const Endpoint& endpoint = request().endpoint;
        auto* socket = new QTcpSocket(this);
        socket->setProxy(QNetworkProxy::NoProxy);
        const auto failure = connect(socket, &QAbstractSocket::errorOccurred, this, [this, socket] {
            const Endpoint& to = request().endpoint;
            retry(socket->error() == QAbstractSocket::ConnectionRefusedError
                      ? Tr::tr("%1 refused the connection. Start a server there, such as nc -lk %2. Retrying…")
                            .arg(to.text(), QString::number(to.port))
                      : Tr::tr("%1 cannot be reached: %2. Retrying…").arg(to.text(), socket->errorString()));
            socket->deleteLater();
        });
        connect(socket, &QAbstractSocket::connected, this, [this, socket, failure, name = endpoint.text()] {
            disconnect(failure);
            inbox().report(State::Open, Tr::tr("Connected to %1.").arg(name));
            readFrom(socket, [this, name] { retry(Tr::tr("The connection to %1 was lost. Retrying…").arg(name)); });
        });
        socket->connectToHost(endpoint.host.isEmpty() ? "localhost" : endpoint.host, endpoint.port);
    }

private:
    void retry(const QString& why) {
        m_busy = false;
        inbox().report(State::Retrying, why);
        startAgainIn(kRetryMillis);
    }

    bool m_busy = false;
};

class ListeningSource : public SocketSource {
public:
    ListeningSource(const LiveRequest& request, Inbox& inbox) : SocketSource(request, inbox) {
        m_server.setProxy(QNetworkProxy::NoProxy);
        connect(&m_server, &QTcpServer::newConnection, this, &ListeningSource::accept);
        // With no name to look up, the port is known before the caller goes on.
        const QString& host = request.endpoint.host;
        m_address = host.isEmpty() || host == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(host);
        if (!m_address.isNull())
            listen();
    }

    void start() override {
        if (!m_address.isNull()) {
            listen();
            return;
        }
        QHostInfo::lookupHost(request().endpoint.host, this, [this](const QHostInfo& found) {
            m_address = found.addresses().value(0);
            if (m_address.isNull())
                retry(found.errorString());
            else
                listen();
        });
    }

private:
    void listen() {
        if (!m_server.isListening() && !m_server.listen(m_address, request().endpoint.port)) {
            retry(m_server.errorString());
            return;
        }
        inbox().report([this](SourceStatus& status) { status.port = m_server.serverPort(); });
        countSenders(0);
    }

    void retry(const QString& why) {
        inbox().report(State::Retrying,
                       Tr::tr("Cannot listen on %1: %2. Retrying…").arg(request().endpoint.text(), why));
        startAgainIn(kRetryMillis);
    }

    void accept() {
        while (QTcpSocket* socket = m_server.nextPendingConnection()) {
            readFrom(socket, [this] { countSenders(-1); });
            countSenders(1);
        }
    }

    void countSenders(int change) {
        m_senders += change;
        const QString name = Endpoint{request().endpoint.host, m_server.serverPort()}.text();
        inbox().report(State::Open,
                       m_senders == 0
                           ? Tr::tr("Listening on %1. No sender is connected.").arg(name)
                           : Tr::tr("Listening on %1. Senders connected: %2.").arg(name, QString::number(m_senders)));
    }

    QTcpServer m_server{this};
    QHostAddress m_address;
    int m_senders = 0;
};

} // namespace

std::unique_ptr<LiveSource> clientSource(const LiveRequest& request, Inbox& inbox) {
    return std::make_unique<ClientSource>(request, inbox);
}

std::unique_ptr<LiveSource> listeningSource(const LiveRequest& request, Inbox& inbox) {
    return std::make_unique<ListeningSource>(request, inbox);
}

} // namespace wmlab
