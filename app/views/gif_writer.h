#pragma once

#include <QImage>

struct GifFileType;

namespace wmlab {

/// Writes a GIF that loops. Each frame holds only the pixels that changed, with the commonest 255 of their colours.
class GifWriter {
public:
    /// A failure to write is the device's to tell.
    GifWriter(QIODevice& device, QSize size);
    ~GifWriter();
    Q_DISABLE_COPY_MOVE(GifWriter)

    /// Of that size, in QImage::Format_RGB32.
    void add(const QImage& frame, int centiseconds);

private:
    GifFileType* m_file;
    QImage m_shown;
};

} // namespace wmlab
