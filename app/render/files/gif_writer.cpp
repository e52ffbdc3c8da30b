#include "app/render/files/gif_writer.h"

#include <QHash>
#include <QIODevice>

#include <gif_lib.h>

namespace wmlab {
namespace {

constexpr int kGifColours = 256;
/// The index that leaves a pixel as it was.
constexpr int kUnchanged = kGifColours - 1;

/// A colour with this many pixels fills an area. One with fewer is a shade of an antialiased edge.
constexpr int kFlatPixels = 600;

const QRgb* pixelsOf(const QImage& image, int y) {
    return reinterpret_cast<const QRgb*>(image.constScanLine(y));
}

struct FrameChange {
    QRect area;
    QList<QRgb> colours;
};

bool areNear(QRgb one, QRgb other, int tolerance) {
    return std::abs(qRed(one) - qRed(other)) <= tolerance && std::abs(qGreen(one) - qGreen(other)) <= tolerance &&
           std::abs(qBlue(one) - qBlue(other)) <= tolerance;
}

/// The most common colours come first, so that filled areas are exact and only antialiased edges are not.
QList<QRgb> coloursFor(const QHash<QRgb, int>& counts, int coarseness) {
    QList<QRgb> all = counts.keys();
    std::ranges::sort(all, std::greater(), [&](QRgb colour) { return std::pair(counts.value(colour), colour); });
    QList<QRgb> chosen;
    for (qsizetype index = 0; index < all.size() && chosen.size() < kUnchanged; ++index) {
        // A pale fill is near the background, and must not vanish into it.
        const int tolerance = counts.value(all[index]) >= kFlatPixels ? 0 : coarseness;
        if (std::ranges::none_of(chosen, [&](QRgb colour) { return areNear(colour, all[index], tolerance); }))
            chosen << all[index];
    }
    return chosen;
}

FrameChange changeFrom(const QImage& shown, const QImage& frame, int coarseness) {
    QHash<QRgb, int> counts;
    FrameChange change;
    for (int y = 0; y < frame.height(); ++y) {
        const QRgb* before = pixelsOf(shown, y);
        const QRgb* now = pixelsOf(frame, y);
        int first = frame.width();
        int last = -1;
        for (int x = 0; x < frame.width(); ++x) {
            if (now[x] == before[x])
                continue;
            ++counts[now[x]];
            first = std::min(first, x);
            last = x;
        }
        if (last >= 0)
            change.area |= QRect(first, y, last - first + 1, 1);
    }
    change.colours = coloursFor(counts, coarseness);
    // A frame of a GIF must have at least one pixel.
    return change.area.isEmpty() ? FrameChange{{0, 0, 1, 1}, {qRgb(0, 0, 0)}} : change;
}

int writeGifBytes(GifFileType* file, const GifByteType* bytes, int size) {
    return static_cast<int>(static_cast<QIODevice*>(file->UserData)->write(reinterpret_cast<const char*>(bytes), size));
}

} // namespace

GifWriter::GifWriter(QIODevice& device, QSize size, qint64 frameBytes)
    : m_device(device), m_frameBytes(frameBytes), m_file(EGifOpen(&device, writeGifBytes, nullptr)),
      m_shown(size, QImage::Format_ARGB32) {
    if (m_file == nullptr || m_shown.isNull())
        throw std::bad_alloc();
    // No frame has a transparent pixel, so all pixels of the first one count as changed.
    m_shown.fill(Qt::transparent);
    EGifSetGifVersion(m_file, true);
    EGifPutScreenDesc(m_file, size.width(), size.height(), 8, 0, nullptr);
    constexpr std::string_view kLoopName = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
    EGifPutExtensionLeader(m_file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(m_file, kLoopName.size(), kLoopName.data());
    EGifPutExtensionBlock(m_file, kForever.size(), kForever.data());
    EGifPutExtensionTrailer(m_file);
}

GifWriter::~GifWriter() {
    EGifCloseFile(m_file, nullptr);
}

void GifWriter::add(const QImage& frame, int centiseconds) {
    constexpr int kStep = 16;
    m_coarseness = std::clamp(m_coarseness + (m_device.pos() > m_frames * m_frameBytes ? kStep : -kStep), 4, 6 * kStep);
    ++m_frames;
    const auto [area, colours] = changeFrom(m_shown, frame, m_coarseness);
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, kUnchanged};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    EGifPutExtension(m_file, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());

    std::array<GifColorType, kGifColours> table{};
    std::ranges::transform(colours, table.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{kGifColours, 8, false, table.data()};
    EGifPutImageDesc(m_file, area.x(), area.y(), area.width(), area.height(), false, &map);
    QImage indexed = frame.copy(area).convertToFormat(QImage::Format_Indexed8, colours);
    for (int y = 0; y < area.height(); ++y) {
        const QRgb* before = pixelsOf(m_shown, area.y() + y) + area.x();
        const QRgb* now = pixelsOf(frame, area.y() + y) + area.x();
        uchar* line = indexed.scanLine(y);
        for (int x = 0; x < area.width(); ++x) {
            // Long runs of one index compress well, so an unchanged pixel keeps its colour if that continues a run.
            const bool continuesRun = x > 0 && line[x - 1] == line[x] && colours[line[x]] == now[x];
            if (now[x] == before[x] && !continuesRun)
                line[x] = kUnchanged;
        }
        EGifPutLine(m_file, line, area.width());
    }
    m_shown = frame;
}

} // namespace wmlab
