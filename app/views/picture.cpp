#include "app/views/picture.h"

#include "app/views/view.h"
#include "core/io/atomic_file.h"
#include "core/io/tr.h"

#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace wmlab {
namespace {

void drawOn(QPaintDevice& device, View& view) {
    QPainter painter(&device);
    view.drawTo(painter);
}

} // namespace

QImage imageOf(View& view, double ratio) {
    QImage image(view.size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    drawOn(image, view);
    return image;
}

void checkPictureName(const QString& path) {
    if (!QStringList{"png", "svg", "pdf"}.contains(QFileInfo(path).suffix().toLower()))
        throw InputError(path, Tr::tr("The name must end in .png, .svg or .pdf."));
}

void savePicture(View& view, const QString& path, double ratio) {
    checkPictureName(path);
    // At 72 dots an inch a pixel is a point, so type keeps its size against the drawing.
    constexpr int kResolution = 72;
    writeAtomically(path, [&](QIODevice& file) {
        if (path.endsWith(".svg", Qt::CaseInsensitive)) {
            QSvgGenerator svg;
            svg.setOutputDevice(&file);
            svg.setSize(view.size());
            svg.setViewBox(view.rect());
            svg.setResolution(kResolution);
            svg.setTitle("Watermark Lab");
            svg.setDescription({});
            drawOn(svg, view);
        } else if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
            QPdfWriter pdf(&file);
            pdf.setResolution(kResolution);
            pdf.setPageSize(QPageSize(view.size(), {}, QPageSize::ExactMatch));
            pdf.setPageMargins({});
            drawOn(pdf, view);
        } else {
            imageOf(view, ratio).save(&file, "PNG");
        }
    });
}

} // namespace wmlab
