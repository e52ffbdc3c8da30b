#include "app/views/fill.h"

#include <QPaintEngine>
#include <QPainter>

namespace wmlab {
namespace {

/// The image that the painter is at work on, which for a widget is the window's. Null unless setting its pixels
/// inside one rectangle is all that painting would do.
QImage* plainImageUnder(const QPainter& painter) {
    const QPaintEngine& engine = *painter.paintEngine();
    auto* image = engine.type() == QPaintEngine::Raster ? dynamic_cast<QImage*>(engine.paintDevice()) : nullptr;
    const bool isPlain =
        image != nullptr &&
        (image->format() == QImage::Format_RGB32 || image->format() == QImage::Format_ARGB32_Premultiplied) &&
        painter.deviceTransform().type() <= QTransform::TxScale && painter.opacity() == 1 &&
        painter.compositionMode() == QPainter::CompositionMode_SourceOver && engine.systemClip().rectCount() <= 1 &&
        (!painter.hasClipping() || painter.clipRegion().rectCount() == 1);
    return isPlain ? image : nullptr;
}

} // namespace

void fillRects(QPainter& painter, std::span<const QRect> rects, const QColor& colour) {
    if (rects.empty())
        return;
    QImage* image = colour.alpha() == 255 ? plainImageUnder(painter) : nullptr;
    if (image == nullptr) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRects(rects.data(), static_cast<int>(rects.size()));
        return;
    }
    const QTransform toDevice = painter.deviceTransform();
    QRect clip = image->rect();
    if (const QRegion exposed = painter.paintEngine()->systemClip(); !exposed.isEmpty())
        clip &= exposed.boundingRect();
    if (painter.hasClipping())
        clip &= toDevice.mapRect(painter.clipRegion().boundingRect());
    if (clip.isEmpty())
        return;
    const auto across = [&, scale = toDevice.m11(), shift = toDevice.dx()](int x) {
        return std::clamp(qRound(x * scale + shift), clip.left(), clip.right() + 1);
    };
    const auto down = [&, scale = toDevice.m22(), shift = toDevice.dy()](int y) {
        return std::clamp(qRound(y * scale + shift), clip.top(), clip.bottom() + 1);
    };
    auto* const pixels = reinterpret_cast<QRgb*>(image->bits());
    const qsizetype stride = image->bytesPerLine() / qsizetype{sizeof(QRgb)};
    const QRgb value = colour.rgb();
    for (const QRect& rect : rects) {
        const auto [left, right] = std::minmax({across(rect.left()), across(rect.right() + 1)});
        const auto [top, bottom] = std::minmax({down(rect.top()), down(rect.bottom() + 1)});
        for (int y = top; y < bottom; ++y)
            std::fill(pixels + y * stride + left, pixels + y * stride + right, value);
    }
}

} // namespace wmlab
