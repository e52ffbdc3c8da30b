#pragma once

#include <QImage>
#include <QString>

#include <functional>

namespace wmlab {

/// Something to save or copy.
struct Picture {
    QSize size;
    std::function<void(QPainter&)> paint;
};

/// With `ratio` pixels to a point.
QImage imageOf(const Picture& picture, double ratio = 1);

/// A whole SVG document.
QByteArray svgOf(const Picture& picture);

/// Throws InputError unless the name ends in .png, .svg or .pdf.
void checkPictureName(const QString& path);

/// Writes atomically, in the format that the name's ending gives. SVG and PDF are vector drawings. Throws InputError.
void savePicture(const Picture& picture, const QString& path, double ratio = 1);

} // namespace wmlab
