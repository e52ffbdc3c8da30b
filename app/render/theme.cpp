#include "app/render/theme.h"

#include <QFontInfo>
#include <QFontMetricsF>
#include <QPainter>
#include <QWidget>

#include <array>

namespace wmlab {
namespace {

constexpr double kUsualPixelSize = 13;

Theme colours(bool dark) {
    if (dark)
        return {true,     0x171C22, 0x222932, 0xE8EDF2, 0xA3AFBD, 0x2E3742,
                0x56B4E9, 0x3FD0A0, 0x93A6CC, 0xFF7262, 0x5C4D1A};
    return {false, 0xFFFFFF, 0xF3F5F7, 0x1E2630, 0x5A6676, 0xE3E7EC, 0x0072B2, 0x007F57, 0x566A92, 0xC62F1B, 0xFCE9A8};
}

} // namespace

Theme Theme::of(const QWidget& widget) {
    return of(widget.palette(), widget.font());
}

Theme Theme::of(const QPalette& palette, const QFont& font) {
    Theme theme = colours(palette.color(QPalette::Base).lightness() < 128);
    // In pixels, so that a picture is laid out alike on screen and on paper.
    const int size = QFontInfo(font).pixelSize();
    theme.font = font;
    theme.font.setPixelSize(size);
    theme.bold = theme.font;
    theme.bold.setBold(true);
    theme.mono = QFont(QStringList{"monospace", "Consolas", "DejaVu Sans Mono"});
    theme.mono.setStyleHint(QFont::Monospace);
    theme.mono.setPixelSize(size);
    theme.scale = size / kUsualPixelSize;
    return theme;
}

double Theme::lineHeight() const {
    return QFontMetricsF(font).height();
}

Theme Theme::shrunkTo(double pixelSize) const {
    const int size = std::min(font.pixelSize(), std::max(static_cast<int>(pixelSize), 8));
    Theme theme = *this;
    for (QFont* each : {&theme.font, &theme.bold, &theme.mono})
        each->setPixelSize(size);
    theme.scale = size / kUsualPixelSize;
    return theme;
}

QColor Theme::partition(int index) const {
    // Based on the palettes of Okabe and Ito, and of Paul Tol.
    static constexpr std::array<QRgb, kPartitionColours> kOnLight{0x0072B2, 0xD98E00, 0xB5569A, 0x2A9D8F,
                                                                  0x5B45B5, 0x4AA8DE, 0x8C8A1E, 0x7A5230};
    static constexpr std::array<QRgb, kPartitionColours> kOnDark{0x4FA8E8, 0xF0B030, 0xDD8FC4, 0x52C7B8,
                                                                 0xA596F5, 0xA8DDF7, 0xD9D651, 0xC49A72};
    return (dark ? kOnDark : kOnLight)[static_cast<std::size_t>(index % kPartitionColours)];
}

QPalette paletteFor(bool dark) {
    const Theme theme = colours(dark);
    QPalette palette(dark ? QColor(0x2C3540) : QColor(0xFAFBFC), theme.panel);
    palette.setColor(QPalette::Base, theme.background);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::Mid, theme.grid);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.background);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    // For error text.
    palette.setColor(QPalette::BrightText, theme.dropped);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.ink);
        palette.setColor(QPalette::Disabled, role, withAlpha(theme.muted, 0.55));
    }
    return palette;
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return a + static_cast<int>((b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

void setShapeStyle(QPainter& painter, const QPen& outline, const QBrush& fill) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
}

void drawText(QPainter& painter, const QFont& font, const QColor& colour, const QRectF& rect, int flags,
              const QString& text) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(rect, flags, text);
}

} // namespace wmlab
