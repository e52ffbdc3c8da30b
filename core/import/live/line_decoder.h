#pragma once

#include "core/import/layouts/typed/typed_lines.h"

#include <memory>

namespace wmlab {

class Transcoder;

struct BadLine {
    /// From 1, counting every line of the stream.
    std::size_t line = 0;
    /// Its start, short enough to show.
    QString text;
    /// The error message.
    QString cause;
};

/// Decodes a live stream in any layout that has one record a line, as its bytes come.
///
/// The first line that reads decides the layout, with no wait for more; a line that may be a header is held until the
/// next shows whether it is. If the lines right after it fit another layout better, that one takes over.
/// Use one decoder for each connection, on one thread at a time.
class LineDecoder {
public:
    /// Called from feed() and finish(), in the order of the lines. What they are given holds only during the call.
    struct Handlers {
        /// A record, `/wait` or `/end`; never a blank line. The record's `at` and key id are not set: an arrival
        /// column is not used, since a live record arrives when it is read.
        std::function<void(const TypedLine&)> onLine;
        std::function<void(const BadLine&)> onBadLine;
    };

    /// Throws InputError for a bad option. Nothing else throws, unless a handler does.
    LineDecoder(ReadOptions options, Handlers handlers);
    ~LineDecoder();
    Q_DISABLE_COPY_MOVE(LineDecoder)

    /// Packets may be split anywhere. A line past the limit is reported once and dropped as it comes.
    void feed(std::string_view bytes);
    /// The stream has ended: a last line with no line ending is whole.
    void finish();
    /// The stream was broken off: a last line with no line ending is a bad line.
    void breakOff();

    /// Translated sentences on the layout and the columns; empty until a line has read.
    QStringList notices() const;
    /// By partition number, where the stream names its partitions.
    std::vector<std::string> partitionNames() const;
    /// As Origin::payloadsUnread, for the lines so far.
    bool payloadsUnread() const;

private:
    class Lines;

    void feedText(std::string_view text);
    void addToPartial(std::string_view text);

    std::unique_ptr<Lines> m_lines;
    std::unique_ptr<Transcoder> m_transcoder;
    QString m_encoding;
    /// The first byte, while it may be half of a byte-order mark.
    std::string m_firstBytes;
    std::string m_text;
    std::string m_partial;
    bool m_afterReturn = false;
    bool m_dropping = false;
};

} // namespace wmlab
