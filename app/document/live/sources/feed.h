#pragma once

#include "app/document/live/inbox.h"

namespace wmlab {

/// Decodes the bytes of one connection, pipe or file into an inbox.
class Feed {
public:
    /// How much a source reads at a time.
    static constexpr qint64 kPieceBytes = qint64{1} << 16;

    /// Throws InputError for bad options. With a `stream`, all records are of that one.
    Feed(Inbox& inbox, const ReadOptions& options, std::optional<std::uint8_t> stream = {});

    /// Waits while the inbox is full. Once that is closed, it takes no more than one piece.
    void take(QByteArrayView bytes);
    /// A last line with no line ending is whole if the input came to a proper end, and bad if it was broken off.
    void finish(bool isProperEnd);

private:
    /// Does `decode`, and hands its lines over. Any exception fails the stream.
    void pass(const std::function<void()>& decode);
    void deliver();

    Inbox& m_inbox;
    std::optional<std::uint8_t> m_stream;
    LiveBatch m_batch;
    LineDecoder m_decoder;
    /// From this feed's numbers for partition names to the stream's, which outlast a connection.
    std::vector<std::uint16_t> m_partitions;
};

} // namespace wmlab
