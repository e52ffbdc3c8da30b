#include "app/render/time_plot/dropped_events.h"

namespace wmlab {
namespace {

/// Above this many dropped events in sight, those that share a pixel's width are drawn as one bar.
constexpr std::size_t kMostDroppedRead = 30'000;

/// Covers the whole block of dropped events that begins at `index`, if there is one and it is narrow.
bool addBar(const Scene& scene, std::size_t index, std::size_t last, DroppedEvents& dropped) {
    if (index % kLateBlockRows != 0 || index + kLateBlockRows > last)
        return false;
    const Frame& frame = scene.frame;
    const LateBlock& block = scene.run.history().lateBlocks[index / kLateBlockRows];
    const double left = frame.x(block.firstAt);
    const double right = frame.x(block.lastAt);
    if (right - left > 3)
        return false;
    const auto held = [&](Millis value) {
        return std::clamp(frame.yOfValue(value), frame.area.top(), frame.area.bottom());
    };
    const double low = held(frame.lag ? block.minLag : block.minTs);
    const double high = held(frame.lag ? block.maxLag : block.maxTs);
    const QRect bar = QRectF(QPointF(left - 1, high - 2), QPointF(right + 1, low + 2)).toRect();
    if (dropped.bars.empty() || bar.left() != dropped.bars.back().first.left())
        dropped.bars.emplace_back(bar, scene.run.history().late[index]);
    else
        dropped.bars.back().first |= bar;
    return true;
}

} // namespace

DroppedEvents readDropped(const Scene& scene) {
    const Frame& frame = scene.frame;
    const StageHistory& history = scene.run.history();
    const std::size_t first =
        history.lateTimes.partitionPoint([from = frame.firstAt()](const LateTimes& each) { return each.at < from; });
    const std::size_t last = countUpTo(history.lateTimes, scene.lastShown());
    DroppedEvents dropped;
    if (first >= last)
        return dropped;
    EdgeMarkers edges(scene);
    Cells<char> covered(frame.area, 2);
    Cells<int> neighbours(frame.area, static_cast<int>(8 * DroppedEvents::kCrossRadiusInCrowd * scene.theme.scale));
    dropped.spots.reserve(std::min(last - first, kMostDroppedRead));
    for (std::size_t index = first; index < last;) {
        if (last - first > kMostDroppedRead && !scene.key && addBar(scene, index, last, dropped)) {
            index += kLateBlockRows;
            continue;
        }
        const QPointF place = frame.point(history.lateTimes[index].at, history.lateTimes[index].timestamp);
        const std::uint32_t row = history.late[index++];
        if (scene.isFilteredOut(row) || !frame.isBetweenSides(place))
            continue;
        if (!frame.isInSight(place)) {
            edges.add(place, row);
        } else if (std::exchange(covered[covered.cellOf(place)], 1) == 0) {
            dropped.spots.push_back({place, {Item::Kind::Record, row}, true});
            ++neighbours[neighbours.cellOf(place)];
        }
    }
    for (const HitMap::Spot& spot : dropped.spots) {
        // Crosses that lay close would bury the watermark and each other.
        if (dropped.spots.size() > DroppedEvents::kCrowd && neighbours[neighbours.cellOf(spot.centre)] > 2)
            dropped.dots.push_back(covered.rectOf(covered.cellOf(spot.centre)));
        else
            dropped.crosses.push_back(spot.centre);
    }
    dropped.offPlot = edges.markers();
    return dropped;
}

} // namespace wmlab
