#include "app/document/live/sources/feed.h"

#include "app/document/background/failure_alarm.h"
#include "core/base/limits.h"

namespace wmlab {

Feed::Feed(Inbox& inbox, const ReadOptions& options, std::optional<std::uint8_t> stream)
    : m_inbox(inbox), m_stream(stream), m_decoder(options, {[this](const TypedLine& line) { m_batch.add(line); },
                                                            [this](const BadLine& line) { m_batch.add(line); }}) {}

void Feed::take(QByteArrayView bytes) {
    for (qsizetype from = 0; from < bytes.size() && (from == 0 || !m_inbox.isClosed()); from += kPieceBytes) {
        const auto size = static_cast<std::size_t>(std::min<qint64>(kPieceBytes, bytes.size() - from));
        pass([&] { m_decoder.feed({bytes.data() + from, size}); });
    }
}

void Feed::finish(bool isProperEnd) {
    pass([&] { isProperEnd ? m_decoder.finish() : m_decoder.breakOff(); });
}

void Feed::pass(const std::function<void()>& decode) {
    try {
        decode();
        deliver();
    } catch (...) {
        m_batch = {};
        m_inbox.report(SourceStatus::State::Failed, failureText(std::current_exception()));
    }
}

void Feed::deliver() {
    const std::vector<std::string> names = m_decoder.partitionNames();
    m_inbox.report([&](SourceStatus& status) {
        // A topic that goes on live was described when it was opened.
        if (!m_batch.lines.empty() && !m_stream)
            status.notices = m_decoder.notices();
        status.payloadsUnread = status.payloadsUnread || m_decoder.payloadsUnread();
        std::vector<std::string>& known = status.partitionNames;
        while (m_partitions.size() < names.size()) {
            const std::string& name = names[m_partitions.size()];
            const auto number = std::ranges::find(known, name) - known.begin();
            if (number == std::ssize(known) && number < limits::kPartitions)
                known.push_back(name);
            m_partitions.push_back(static_cast<std::uint16_t>(number));
        }
    });
    for (LiveBatch::Line& line : m_batch.lines) {
        Route& route = line.record.route;
        if (route.partition < m_partitions.size())
            route.partition = m_partitions[route.partition];
        route.stream = m_stream.value_or(route.stream);
    }
    m_inbox.put(m_batch);
    m_inbox.waitForRoom();
}

} // namespace wmlab
