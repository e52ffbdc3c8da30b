#include "app/render/files/picture.h"

#include "core/text/files/atomic_file.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace wmlab {
namespace {

/// At 72 dots an inch a pixel is a point, so text has the same size in the drawing as on a screen.
constexpr int kResolution = 72;

void paintOn(QPaintDevice& device, const Picture& picture) {
    QPainter painter(&device);
    picture.paint(painter);
}

/// Qt escapes markup, but passes on characters that XML does not allow even when escaped.
QByteArray withXmlCharactersOnly(const QByteArray& xml) {
    static const QRegularExpression forbidden(R"([^\t\n\r\x{20}-\x{FFFD}\x{10000}-\x{10FFFF}])");
    return QString::fromUtf8(xml).replace(forbidden, QChar(QChar::ReplacementCharacter)).toUtf8();
}

} // namespace

QImage imageOf(const Picture& picture, double ratio) {
    QImage image(picture.size * ratio, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.setDevicePixelRatio(ratio);
    paintOn(image, picture);
    return image;
}

QByteArray svgOf(const Picture& picture) {
    QBuffer xml;
    QSvgGenerator svg;
    svg.setOutputDevice(&xml);
    svg.setSize(picture.size);
    svg.setViewBox(QRect(QPoint(), picture.size));
    svg.setResolution(kResolution);
    svg.setTitle("Watermark Lab");
    svg.setDescription({});
    paintOn(svg, picture);
    return withXmlCharactersOnly(xml.data());
}

void checkPictureName(const QString& path) {
    if (!QStringList{"png", "svg", "pdf"}.contains(QFileInfo(path).suffix().toLower()))
        throw InputError(path, Tr::tr("The name must end in .png, .svg or .pdf, or in .gif for an animation."));
}

void savePicture(const Picture& picture, const QString& path, double ratio) {
    checkPictureName(path);
    writeAtomically(path, [&](QIODevice& file) {
        if (path.endsWith(".svg", Qt::CaseInsensitive)) {
            file.write(svgOf(picture));
        } else if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
            QPdfWriter pdf(&file);
            pdf.setResolution(kResolution);
            pdf.setPageSize(QPageSize(picture.size, {}, QPageSize::ExactMatch));
            pdf.setPageMargins({});
            paintOn(pdf, picture);
        } else {
            imageOf(picture, ratio).save(&file, "PNG");
        }
    });
}

} // namespace wmlab
