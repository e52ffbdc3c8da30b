#pragma once

#include "app/render/theme.h"
#include "core/engine/run.h"

#include <QPainter>

#include <map>

namespace wmlab {

class TimeText;

/// Draws events: colour means partition or key, and shape means fate.
class MarkPainter {
public:
    /// On a raster device each kind of mark is drawn once and then stamped, which is several times quicker.
    MarkPainter(QPainter& painter, const Theme& theme, double radius);

    void draw(QPointF centre, Fate fate, int colour, bool faded = false);

    static void drawShape(QPainter& painter, const Theme& theme, QPointF centre, double radius, Fate fate,
                          const QColor& colour);

private:
    QPainter& m_painter;
    const Theme& m_theme;
    double m_radius;
    bool m_vector;
    std::map<std::tuple<Fate, int, bool>, QImage> m_stamps;
};

/// The shape of a record's mark. Under processing time, being behind the watermark means nothing.
inline Fate shapeOf(const Run& run, std::size_t row) {
    const Fate fate = run.fateOf(row);
    return fate == Fate::Behind && run.settings().time == TimeCharacteristic::Processing ? Fate::OnTime : fate;
}

/// The dotted ring around a mark of that radius whose record is read again.
void drawAgainRing(QPainter& painter, const Theme& theme, QPointF centre, double radius, const QColor& colour);
/// The ring around a selected mark.
void drawSelectionRing(QPainter& painter, const Theme& theme, QPointF centre);

/// Light text on a dark rounded plate, as the watermark's value is shown.
QSizeF tagSize(const Theme& theme, const QString& text);
void drawTag(QPainter& painter, const Theme& theme, const QRectF& rect, const QString& text);

/// `watermark 9.999 s`, or the words for MIN and MAX.
QString watermarkLabel(const TimeText& text, Millis watermark);

} // namespace wmlab
