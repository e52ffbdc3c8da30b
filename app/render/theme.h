#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

class QWidget;

namespace wmlab {

/// Colours and sizes for drawing. It follows a widget's palette and font, so a dark theme or large type is enough.
struct Theme {
    static Theme of(const QWidget& widget);
    static Theme of(const QPalette& palette, const QFont& font);

    /// With type of at most that many pixels, for a picture that must fit.
    Theme shrunkTo(double pixelSize) const;

    /// A colour-blind-safe set that leaves red to what was dropped.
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
    /// A highlighter's stroke over the lane that holds the watermark.
    QColor holding;
    QFont font;
    QFont bold;
    QFont mono;
    /// 1 at the usual type size. Lines and marks grow with it.
    double scale = 1;
};

QPalette paletteFor(bool dark);

QColor withAlpha(QColor colour, double alpha);
/// The opaque colour that lies `share` of the way from one to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace wmlab
