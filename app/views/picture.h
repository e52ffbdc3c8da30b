#pragma once

#include <QImage>
#include <QString>

namespace wmlab {

class View;

/// The view at its present size, with `ratio` pixels to a point.
QImage imageOf(View& view, double ratio = 1);

/// Throws InputError unless the name ends in .png, .svg or .pdf.
void checkPictureName(const QString& path);

/// Writes atomically, in the format that the name's ending gives. SVG and PDF are vector drawings. Throws InputError.
void savePicture(View& view, const QString& path, double ratio = 1);

} // namespace wmlab
