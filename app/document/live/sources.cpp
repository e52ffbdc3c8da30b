#include "app/document/live/sources.h"

#include "app/document/live/feed.h"
#include "app/document/live/kafka_source.h"
#include "app/document/memory_alarm.h"
#include "core/io/recording/preview.h"
#include "core/io/tr.h"

#include <QFileInfo>
#include <QHostInfo>
#include <QNetworkProxy>
#include <QSocketNotifier>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>
#include <qplatformdefs.h>

#include <sys/socket.h>

namespace wmlab {
namespace {

using State = SourceStatus::State;

constexpr int kRetryMillis = 1000;

/// A second handle on a connection. Qt reports a reset as it does a proper end, and closes its own handle first.
class ConnectionWatch {
public:
    explicit ConnectionWatch(const QTcpSocket& socket) : m_handle(dup(static_cast<int>(socket.socketDescriptor()))) {}
    ~ConnectionWatch() { QT_CLOSE(m_handle); }
    Q_DISABLE_COPY_MOVE(ConnectionWatch)

    /// After a proper end our half of the connection is still open. After a reset there is no peer.
    bool hasPeer() const {
        sockaddr_storage peer{};
        socklen_t size = sizeof peer;
        return getpeername(m_handle, reinterpret_cast<sockaddr*>(&peer), &size) == 0;
    }

private:
    int m_handle;
};

/// A source with one timer, which calls start() again.
class TimedSource : public LiveSource {
public:
    TimedSource(LiveRequest request, Inbox& inbox) : m_request(std::move(request)), m_inbox(inbox) {
        m_again.setSingleShot(true);
        connect(&m_again, &QTimer::timeout, this, &LiveSource::start);
    }

protected:
    const LiveRequest& request() const { return m_request; }
    Inbox& inbox() const { return m_inbox; }
    void startAgainIn(int millis) { m_again.start(millis); }

    /// Feeds the inbox from a connected socket, and deletes the socket when it closes.
    void readFrom(QTcpSocket* socket, const std::function<void()>& closed) {
        // With a bounded buffer, a full inbox holds the sender back through TCP.
        socket->setReadBufferSize(4 * Feed::kPieceBytes);
        socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
        const auto feed = std::make_shared<Feed>(m_inbox, m_request.options);
        const auto watch = std::make_shared<ConnectionWatch>(*socket);
        connect(socket, &QIODevice::readyRead, this, [=] { feed->take(socket->readAll()); });
        connect(socket, &QAbstractSocket::disconnected, this, [=] {
            if (socket->isOpen())
                feed->take(socket->readAll());
            feed->finish(socket->error() == QAbstractSocket::RemoteHostClosedError && watch->hasPeer());
            socket->deleteLater();
            closed();
        });
    }

private:
    LiveRequest m_request;
    Inbox& m_inbox;
    QTimer m_again{this};
};

class ClientSource : public TimedSource {
public:
    ClientSource(const LiveRequest& request, Inbox& inbox) : TimedSource(request, inbox) {
        inbox.report(State::Open, Tr::tr("Connecting to %1…").arg(request.endpoint.text()));
    }

    void start() override {
        if (std::exchange(m_busy, true))
            return;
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
            readFrom(socket, [this, name] { retry(Tr::tr("The connection to %1 was dropped. Retrying…").arg(name)); });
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

class ListeningSource : public TimedSource {
public:
    ListeningSource(const LiveRequest& request, Inbox& inbox) : TimedSource(request, inbox) {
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
        count(0);
    }

    void retry(const QString& why) {
        inbox().report(State::Retrying,
                       Tr::tr("Cannot listen on %1: %2. Retrying…").arg(request().endpoint.text(), why));
        startAgainIn(kRetryMillis);
    }

    void accept() {
        while (QTcpSocket* socket = m_server.nextPendingConnection()) {
            readFrom(socket, [this] { count(-1); });
            count(1);
        }
    }

    void count(int change) {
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

/// Polls, since a file watcher misses what is written to a network drive.
class FileSource : public TimedSource {
public:
    using TimedSource::TimedSource;

    void start() override {
        constexpr int kPollMillis = 25;
        if (!m_file.isOpen() && !open()) {
            startAgainIn(kRetryMillis);
            return;
        }
        const QByteArray bytes = m_file.read(Feed::kPieceBytes);
        // Asked after reading, so that no new contents can be taken for more of the old.
        if (wasRewritten(m_file.pos() - bytes.size()) || (bytes.isEmpty() && hasLostItsName())) {
            m_feed->finish(m_caughtUp);
            m_file.close();
        } else {
            m_feed->take(bytes);
            m_head += bytes.left(Feed::kPieceBytes - m_head.size());
            m_tail = (m_tail + bytes).right(Feed::kPieceBytes);
            m_caughtUp = bytes.size() < Feed::kPieceBytes;
        }
        startAgainIn(bytes.isEmpty() ? kPollMillis : 0);
    }

private:
    bool open() {
        m_file.setFileName(request().path);
        // Opening a named pipe would block.
        const bool isPlain = !m_file.exists() || QFileInfo(m_file).isFile();
        if (!isPlain || !m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
            inbox().report(
                State::Retrying,
                isPlain ? Tr::tr("%1 cannot be read: %2. Retrying…").arg(request().name(), m_file.errorString())
                        : Tr::tr("%1 is not a plain file. Send a pipe to wmlab - instead.").arg(request().name()));
            return false;
        }
        m_feed = std::make_unique<Feed>(inbox(), request().options);
        m_head.clear();
        m_tail.clear();
        inbox().report(State::Open, Tr::tr("Following %1.").arg(request().name()));
        return true;
    }

    /// Whether the start or the end of its first `size` bytes is no longer what was read.
    bool wasRewritten(qint64 size) const {
        const auto holds = [this](const QByteArray& expected, qint64 at) {
            QByteArray found(expected.size(), Qt::Uninitialized);
            const qint64 count = pread(m_file.handle(), found.data(), static_cast<std::size_t>(found.size()), at);
            // A failed read proves nothing.
            return count < 0 || found.left(count) == expected;
        };
        return !holds(m_head, 0) || !holds(m_tail, size - m_tail.size());
    }

    /// Whether the name now leads to another file, as when a log is rotated.
    bool hasLostItsName() const {
        QT_STATBUF held{};
        QT_STATBUF named{};
        return QT_FSTAT(m_file.handle(), &held) == 0 && QT_STAT(QFile::encodeName(request().path), &named) == 0 &&
               (held.st_ino != named.st_ino || held.st_dev != named.st_dev);
    }

    QFile m_file{this};
    /// The first and the last piece of what has been read.
    QByteArray m_head;
    QByteArray m_tail;
    /// Whether the last read reached the file's end.
    bool m_caughtUp = false;
    std::unique_ptr<Feed> m_feed;
};

/// Gathers what comes first, to tell `cat file | wmlab -` from a stream: a file comes fast and then ends.
class StandardInputSource : public LiveSource {
public:
    StandardInputSource(ReadOptions options, Inbox& inbox) : m_options(std::move(options)), m_inbox(inbox) {
        inbox.report(State::Open, Tr::tr("Reading standard input."));
        m_pause.setSingleShot(true);
        m_pause.setInterval(kPauseMillis);
        connect(&m_pause, &QTimer::timeout, this, &StandardInputSource::streamIfLines);
    }

    void start() override {
        if (m_notifier != nullptr)
            return;
        QFile input;
        m_mustBeWhole = input.open(stdin, QIODevice::ReadOnly) && !input.isSequential();
        m_notifier = new QSocketNotifier(QT_FILENO(stdin), QSocketNotifier::Read, this);
        connect(m_notifier, &QSocketNotifier::activated, this, &StandardInputSource::read);
    }

private:
    static constexpr int kPauseMillis = 300;
    static constexpr qint64 kFileBytesPerMilli = 2000;
    static constexpr qint64 kMostGathered = qint64{1} << 30;

    void read() {
        // QFile would wait until the buffer is full.
        const auto size = QT_READ(QT_FILENO(stdin), m_piece.data(), Feed::kPieceBytes);
        if (size < 0 && (errno == EINTR || errno == EAGAIN))
            return;
        if (size < 0)
            end(State::Failed, Tr::tr("Standard input cannot be read: %1.").arg(qt_error_string()));
        else if (size == 0)
            end(State::Ended, Tr::tr("Standard input has ended."));
        else if (m_feed)
            m_feed->take({m_piece.data(), size});
        else
            gather({m_piece.data(), size});
    }

    void gather(QByteArrayView bytes) {
        if (m_gathered.isEmpty())
            m_sinceFirst.start();
        try {
            m_gathered += bytes;
        } catch (const std::bad_alloc&) {
            end(State::Failed, MemoryAlarm::text());
            return;
        }
        m_pause.start();
        if (m_sinceFirst.elapsed() > kPauseMillis + m_gathered.size() / kFileBytesPerMilli ||
            m_gathered.size() > kMostGathered / 2)
            streamIfLines();
        if (m_gathered.size() > kMostGathered - 2 * Feed::kPieceBytes)
            end(State::Failed, Tr::tr("Standard input is past the limit of 1 GiB. Open it as a file."));
    }

    void streamIfLines() {
        if (m_feed || m_mustBeWhole)
            return;
        const QByteArray head = m_gathered.left(Feed::kPieceBytes);
        const Layout layout = previewBytes(head.left(head.lastIndexOf('\n') + 1), m_options).layout;
        m_mustBeWhole = head.startsWith("\x1F\x8B") || layout == Layout::Scenario || layout > Layout::JsonLines;
        if (m_mustBeWhole)
            return;
        m_feed = std::make_unique<Feed>(m_inbox, m_options);
        m_feed->take(std::exchange(m_gathered, {}));
    }

    void end(State state, const QString& text) {
        m_notifier->setEnabled(false);
        m_pause.stop();
        if (m_feed)
            m_feed->finish(state == State::Ended);
        else if (state == State::Ended)
            m_inbox.report([this](SourceStatus& status) { status.whole = m_gathered; });
        m_gathered.clear();
        m_inbox.report(state, text);
    }

    ReadOptions m_options;
    Inbox& m_inbox;
    QSocketNotifier* m_notifier = nullptr;
    QByteArray m_piece{Feed::kPieceBytes, Qt::Uninitialized};
    QByteArray m_gathered;
    QElapsedTimer m_sinceFirst;
    QTimer m_pause{this};
    bool m_mustBeWhole = false;
    std::unique_ptr<Feed> m_feed;
};

} // namespace

std::unique_ptr<LiveSource> sourceFor(const LiveRequest& request, Inbox& inbox) {
    switch (request.kind) {
    case LiveRequest::Kind::Connect: return std::make_unique<ClientSource>(request, inbox);
    case LiveRequest::Kind::Listen: return std::make_unique<ListeningSource>(request, inbox);
    case LiveRequest::Kind::File: return std::make_unique<FileSource>(request, inbox);
    case LiveRequest::Kind::StandardInput: return std::make_unique<StandardInputSource>(request.options, inbox);
    case LiveRequest::Kind::Kafka: return kafkaSource(request, inbox);
    default: return nullptr;
    }
}

} // namespace wmlab
