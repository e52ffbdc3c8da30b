#pragma once

#include <QImage>

struct GifFileType;

namespace wmlab {

/// Writes a GIF that loops. Each frame holds only the pixels that changed, with colours of its own.
class GifWriter {
public:
    /// While frames take more than `frameBytes` on average, their colours get coarser. The caller checks the device for
    /// write errors.
    GifWriter(QIODevice& device, QSize size, qint64 frameBytes);
    ~GifWriter();
    Q_DISABLE_COPY_MOVE(GifWriter)

    /// `frame` has the size of the GIF, and the format QImage::Format_RGB32.
    void add(const QImage& frame, int centiseconds);

private:
    QIODevice& m_device;
    qint64 m_frameBytes;
    GifFileType* m_file;
    QImage m_shown;
    qint64 m_frames = 0;
    /// How far apart two shades may be, and still be written as one.
    int m_coarseness = 0;
};

} // namespace wmlab
