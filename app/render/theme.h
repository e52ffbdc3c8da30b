#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QPen>

class QPainter;
class QWidget;

namespace wmlab {

/// Colours and sizes for drawing. It follows a widget's palette and font, and so the dark theme and large text.
struct Theme {
    static Theme of(const QWidget& widget);
    static Theme of(const QPalette& palette, const QFont& font);

    /// The height of a line of text. Distances in a picture are often multiples of it.
    double lineHeight() const;
    /// With fonts of at most that many pixels, for a picture that must fit.
    Theme shrunkTo(double pixelSize) const;

    /// Colour-blind people can tell these apart. None is red, which means dropped.
    QColor partition(int index) const;
    static constexpr int kPartitionColours = 8;

    bool dark = false;
    QColor background;
    QColor panel;
    QColor ink;
    QColor muted;
    QColor grid;
    QColor accent;
    QColor fired;
    QColor open;
    QColor dropped;
    /// The background of the lane that holds back the watermark.
    QColor holding;
    QFont font;
    QFont bold;
    QFont mono;
    /// 1 at the usual font size. Lines and marks grow with it.
    double scale = 1;
};

QPalette paletteFor(bool dark);

QColor withAlpha(QColor colour, double alpha);
/// The opaque colour that lies `share` of the way from one to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

/// Sets how the next shapes are outlined and filled. They are antialiased.
void setShapeStyle(QPainter& painter, const QPen& outline, const QBrush& fill = Qt::NoBrush);
/// `flags` are as for QPainter::drawText. The painter keeps the font and the colour.
void drawText(QPainter& painter, const QFont& font, const QColor& colour, const QRectF& rect, int flags,
              const QString& text);

} // namespace wmlab
