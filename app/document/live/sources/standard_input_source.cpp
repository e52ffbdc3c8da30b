#include "app/document/background/failure_alarm.h"
#include "app/document/live/sources/live_source.h"
#include "core/import/preview.h"
#include "core/text/files/system.h"
#include "core/text/tr.h"
#include <QElapsedTimer>
#include <QFile>

namespace wmlab {
namespace {

/// Gathers what comes first, to tell `cat file | wmlab -` from a stream: a file comes fast and then ends.
class StandardInputSource : public LiveSource {
public:
    StandardInputSource(const LiveRequest& request, Inbox& inbox) : LiveSource(request, inbox) {
        QFile input;
        m_mustBeWhole = input.open(stdin, QIODevice::ReadOnly) && !input.isSequential();
        inbox.report(State::Open, Tr::tr("Reading standard input."));
        m_pause.setSingleShot(true);
        connect(&m_pause, &QTimer::timeout, this, &StandardInputSource::streamIfLines);
    }

    void start() override {
        if (m_hasEnded)
            return;
        if (const std::optional<qint64> size = readWithin(kLookMillis, fileno(stdin), m_piece.data(), m_piece.size()))
            take(*size);
        startAgainIn(0);
    }

private:
    static constexpr int kLookMillis = 20;
    static constexpr int kPauseMillis = 300;
    static constexpr qint64 kFileBytesPerMilli = 2000;
    static constexpr qint64 kMostGathered = qint64{1} << 30;

    void take(qint64 size) {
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
            end(State::Failed, failureText(std::current_exception()));
            return;
        }
        m_pause.start(kPauseMillis);
        if (m_sinceFirst.elapsed() > kPauseMillis + m_gathered.size() / kFileBytesPerMilli ||
            m_gathered.size() > kMostGathered / 2)
            streamIfLines();
        if (m_gathered.size() > kMostGathered - 2 * Feed::kPieceBytes)
            end(State::Failed, Tr::tr("Standard input exceeds the limit of 1 GiB. Open it as a file."));
    }

    void streamIfLines() {
        if (m_feed || m_mustBeWhole)
            return;
        const QByteArray head = m_gathered.left(Feed::kPieceBytes);
        const Layout layout = previewBytes(head.left(head.lastIndexOf('\n') + 1), request().options).layout;
        const bool spansLines =
            layout == Layout::Scenario || layout == Layout::JsonObjects || layout == Layout::JsonArray;
        m_mustBeWhole = head.startsWith("\x1F\x8B") || spansLines;
        if (m_mustBeWhole)
            return;
        m_feed = std::make_unique<Feed>(inbox(), request().options);
        m_feed->take(std::exchange(m_gathered, {}));
    }

    void end(State state, const QString& text) {
        m_hasEnded = true;
        m_pause.stop();
        if (m_feed)
            m_feed->finish(state == State::Ended);
        else if (state == State::Ended)
            inbox().report([this](SourceStatus& status) { status.whole = m_gathered; });
        m_gathered.clear();
        inbox().report(state, text);
    }

    bool m_hasEnded = false;
    QByteArray m_piece{Feed::kPieceBytes, Qt::Uninitialized};
    QByteArray m_gathered;
    QElapsedTimer m_sinceFirst;
    QTimer m_pause{this};
    bool m_mustBeWhole = false;
    std::unique_ptr<Feed> m_feed;
};

} // namespace

std::unique_ptr<LiveSource> standardInputSource(const LiveRequest& request, Inbox& inbox) {
    return std::make_unique<StandardInputSource>(request, inbox);
}

} // namespace wmlab
