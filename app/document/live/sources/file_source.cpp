#include "app/document/live/sources/live_source.h"
#include "core/text/files/system.h"
#include "core/text/tr.h"
#include <QFileInfo>
#include <QScopeGuard>

namespace wmlab {
namespace {

/// Polls, since a file watcher misses what is written to a network drive.
class FileSource : public LiveSource {
public:
    using LiveSource::LiveSource;

    void start() override {
        constexpr int kPollMillis = 25;
        if (!m_file.isOpen() && !open()) {
            startAgainIn(kRetryMillis);
            return;
        }
        const QByteArray bytes = m_file.read(Feed::kPieceBytes);
        // Checked after the read, so that a rewritten file's bytes are never taken as the old file's next ones.
        if (wasRewritten(m_file.pos() - bytes.size()) ||
            (bytes.isEmpty() && isAnotherFile(m_file.handle(), request().path))) {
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
        const QFileInfo info(request().path);
        const bool isPlain = !info.exists() || info.isFile();
        const int handle = isPlain ? openWithoutBlocking(request().path) : -1;
        if (handle < 0 || !m_file.open(handle, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle)) {
            const QString why = qt_error_string();
            inbox().report(
                State::Retrying,
                isPlain
                    ? Tr::tr("%1 cannot be read: %2. Retrying…").arg(request().name(), why)
                    : Tr::tr("%1 is not a regular file. To read a pipe, send it to the standard input of “wmlab -”.")
                          .arg(request().name()));
            return false;
        }
        m_feed = std::make_unique<Feed>(inbox(), request().options);
        m_head.clear();
        m_tail.clear();
        inbox().report(State::Open, Tr::tr("Reading new records from %1.").arg(request().name()));
        return true;
    }

    /// Whether the start or the end of its first `size` bytes is no longer what was read.
    bool wasRewritten(qint64 size) {
        const auto goBack = qScopeGuard([this, place = m_file.pos()] { m_file.seek(place); });
        const auto holds = [this](const QByteArray& expected, qint64 at) {
            QByteArray found(expected.size(), Qt::Uninitialized);
            const qint64 count = m_file.seek(at) ? m_file.read(found.data(), found.size()) : -1;
            // A failed read proves nothing.
            return count < 0 || found.left(count) == expected;
        };
        return !holds(m_head, 0) || !holds(m_tail, size - m_tail.size());
    }

    QFile m_file{this};
    /// The first and the last piece of what has been read.
    QByteArray m_head;
    QByteArray m_tail;
    /// Whether the last read reached the file's end.
    bool m_caughtUp = false;
    std::unique_ptr<Feed> m_feed;
};

} // namespace

std::unique_ptr<LiveSource> fileSource(const LiveRequest& request, Inbox& inbox) {
    return std::make_unique<FileSource>(request, inbox);
}

} // namespace wmlab
