#include "app/render/time_plot/ghost.h"

#include "app/render/marks.h"
#include "app/render/time_plot/scene.h"

namespace wmlab {
namespace {

QPointF placeOfDragged(const Scene& scene, const Record& record) {
    const bool byArrival = record.isEvent() && scene.run.settings().time == TimeCharacteristic::Ingestion;
    return scene.frame.point(record.at, byArrival ? record.at : record.ts);
}

} // namespace

void drawGhost(const Scene& scene, const Ghost& ghost) {
    const double radius = 5 * scene.theme.scale;
    const QPointF from = placeOfDragged(scene, ghost.from);
    if (!ghost.lane.isEmpty() || QLineF(from, placeOfDragged(scene, ghost.to)).length() <= 2 * radius)
        return;
    const QLineF whole(from, placeOfDragged(scene, ghost.to));
    const double inset = radius / whole.length();
    scene.drawLine({whole.pointAt(inset), whole.pointAt(1 - inset)}, scene.theme.muted, 1.3 * scene.theme.scale, true);
    if (!scene.frame.area.adjusted(-radius, -radius, radius, radius).contains(from))
        return;
    QPen pen(scene.theme.muted, 1.3 * scene.theme.scale);
    pen.setDashPattern({1.2, 2});
    scene.painter.setRenderHint(QPainter::Antialiasing);
    scene.painter.setPen(pen);
    scene.painter.setBrush(scene.theme.background);
    scene.painter.drawEllipse(from, radius, radius);
    scene.labels.avoid(QRectF(from - QPointF(radius, radius), from + QPointF(radius, radius)));
}

void drawGhostTimes(const Scene& scene, const Ghost& ghost, double axisTop) {
    const QRectF& area = scene.frame.area;
    const QPointF place = placeOfDragged(scene, ghost.to);
    const double x = std::clamp(place.x(), area.left(), area.right());
    const double y = std::clamp(place.y(), area.top(), area.bottom());
    if (!ghost.lane.isEmpty()) {
        scene.painter.setRenderHint(QPainter::Antialiasing);
        scene.painter.setBrush(Qt::NoBrush);
        scene.painter.setPen(QPen(scene.theme.accent, 2 * scene.theme.scale));
        scene.painter.drawRect(ghost.lane);
        scene.painter.setPen(QPen(scene.theme.muted, 1.3 * scene.theme.scale, Qt::DashLine));
        scene.painter.drawLine(QPointF(x, y), QPointF(x, ghost.lane.top()));
        return;
    }
    const QString arrival = scene.text.time(ghost.to.at + clockShift(scene.run));
    const QSizeF below = tagSize(scene.theme, arrival);
    drawTag(scene.painter, scene.theme, {QPointF(x - below.width() / 2, axisTop), below}, arrival);
    if (scene.run.settings().time == TimeCharacteristic::Ingestion)
        return;
    const QString time = scene.text.time(ghost.to.ts);
    const QSizeF beside = tagSize(scene.theme, time);
    drawTag(scene.painter, scene.theme,
            {QPointF(std::max(0.0, area.left() - beside.width() - 2), y - beside.height() / 2), beside}, time);
}

} // namespace wmlab
