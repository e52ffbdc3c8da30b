#include "app/render/time_plot/plot_axes.h"

#include <algorithm>

namespace wmlab {
namespace {

constexpr double kClipMargin = 8;

QPointF crossing(QPointF from, QPointF to, double y) {
    return {from.x() + (to.x() - from.x()) * (y - from.y()) / (to.y() - from.y()), y};
}

/// The part on one side of a horizontal line; `side` is 1 for below and -1 for above.
QPolygonF cut(const QPolygonF& polygon, double y, int side) {
    QPolygonF kept;
    for (qsizetype index = 0; index < polygon.size(); ++index) {
        const QPointF from = polygon[index];
        const QPointF to = polygon[(index + 1) % polygon.size()];
        const bool fromInside = (from.y() - y) * side >= 0;
        if (fromInside)
            kept << from;
        if (fromInside != ((to.y() - y) * side >= 0))
            kept << crossing(from, to, y);
    }
    return kept;
}

} // namespace

TimeWindow PlotAxes::visibleTimes() const {
    const auto [lowest, highest] = visibleValues();
    return isLag ? TimeWindow{saturatedDifference(firstAt(), highest), saturatedDifference(lastAt(), lowest)}
                 : TimeWindow{lowest, highest};
}

std::optional<QLineF> PlotAxes::clipped(QLineF line) const {
    const double top = area.top() - kClipMargin;
    const double bottom = area.bottom() + kClipMargin;
    if (std::max(line.y1(), line.y2()) < top || std::min(line.y1(), line.y2()) > bottom)
        return std::nullopt;
    const auto clippedEnd = [&](QPointF end) {
        return end.y() < top || end.y() > bottom ? crossing(line.p1(), line.p2(), std::clamp(end.y(), top, bottom))
                                                 : end;
    };
    return QLineF(clippedEnd(line.p1()), clippedEnd(line.p2()));
}

QPolygonF PlotAxes::clipped(const QPolygonF& polygon) const {
    return cut(cut(polygon, area.top() - kClipMargin, 1), area.bottom() + kClipMargin, -1);
}

} // namespace wmlab
