#include "app/render/fast_fill.h"
#include "app/render/marks.h"
#include "app/render/time_plot/dropped_events.h"
#include "app/render/time_plot/event_sampler.h"
#include "core/query/attempts.h"
#include "core/text/tr.h"

#include <array>
#include <cmath>

namespace wmlab {
namespace {

/// Records read for one frame, and the most that are drawn as marks of their own.
constexpr std::size_t kSampleBudget = 12'000;
constexpr std::size_t kMostMarks = 2500;
/// The most marks that get a ring for being read again, and the most outliers that get a mark among cells.
constexpr std::size_t kFewMarks = 300;

constexpr std::size_t kShades = 8;

class EventsPainter {
public:
    explicit EventsPainter(const Scene& scene)
        : m_scene(scene), m_run(scene.run), m_axes(scene.axes), m_area(scene.axes.area),
          m_first(m_run.input().rowsUpTo(m_axes.firstAt() - 1)), m_firstFuture(m_run.input().rowsUpTo(scene.playhead)),
          m_last(std::max(m_first, m_run.input().rowsUpTo(scene.showsFuture ? m_axes.lastAt() : scene.lastShown()))),
          m_edges(scene) {}

    void read() {
        collect();
        const double crowding = std::sqrt(static_cast<double>(m_points.size()) / m_area.width());
        m_radius = m_scene.theme.scale * std::clamp(5 - 4 * (crowding - 0.25), 2.5, 5.0);
        if (m_points.size() > kMostMarks)
            readDensity();
        else
            readMarks();
    }

    void drawDensity() const {
        // Opaque and mixed beforehand, since blending each cell costs several times as much.
        for (int colour = 0; const auto& ofColour : m_density) {
            for (std::size_t shade = 0; shade < kShades; ++shade)
                fastFillRects(m_scene.painter, ofColour[shade],
                              mixed(m_scene.theme.background, m_scene.theme.partition(colour),
                                    shade == 0 ? 0.12 : 0.4 + 0.6 * static_cast<double>(shade) / (kShades - 1)));
            ++colour;
        }
        for (const Point* point : m_cellPoints)
            claim(point->place, 0, point->row, false);
    }

    void drawMarks(const DroppedEvents& dropped) {
        MarkStamper marks(m_scene.painter, m_scene.theme, m_radius);
        for (const auto& [point, fate] : m_marks) {
            marks.draw(point.place, fate, point.colour, isFuture(point.row));
            if (isFuture(point.row))
                continue;
            if (m_marks.size() <= kFewMarks && m_run.stageIndex() == 0 && m_run.reading().isReadAgain(point.row))
                drawReadAgainRing(m_scene.painter, m_scene.theme, point.place, m_radius,
                                  m_scene.theme.partition(point.colour));
            claim(point.place, m_radius + 1, point.row, false);
        }
        for (const auto& [place, row] : m_edges.markers())
            drawAtEdge(place, row, m_scene.theme.partition(colourOf(row)));
        drawDropped(dropped);
        drawSelected();
        labelEvents(dropped);
    }

private:
    struct Point {
        QPointF place;
        std::size_t row;
        int colour;
        /// How many records it stands for.
        float weight;
    };

    bool isFuture(std::size_t row) const { return row >= m_firstFuture; }
    bool isEvent(std::size_t row) const { return m_run.input().route()[row].kind == RecordKind::Event; }
    QPointF placeOf(std::size_t row) const {
        return m_axes.point(m_run.input().at()[row], isEvent(row) ? m_run.timestampOf(row) : m_run.input().ts()[row]);
    }
    int colourOf(std::size_t row) const { return m_scene.colouring.ofRecord(row); }

    /// Samples all but the dropped events, which readDropped() reads in full.
    void collect() {
        const Column<std::uint32_t>& late = m_run.history().late;
        m_points.reserve(std::min(m_last - m_first, 2 * kSampleBudget));
        std::size_t lateBefore = 0;
        for (const SampledRange& sample : sampleRecords(m_run, m_axes, m_first, m_last, kSampleBudget, true)) {
            lateBefore = late.partitionPointNear([&](std::uint32_t row) { return row < sample.first; }, lateBefore);
            std::size_t nextLate = lateBefore;
            for (std::size_t row = sample.first; row < sample.last; ++row) {
                if (!isFuture(row) && nextLate < late.size() && late[nextLate] == row)
                    ++nextLate;
                else
                    addPoint(row, sample.weight);
            }
        }
    }

    void addPoint(std::size_t row, float weight) {
        if (isEvent(row) ? m_scene.isFilteredOut(row) : !m_run.input()[row].hasTime())
            return;
        const QPointF place = placeOf(row);
        if (!m_axes.containsX(place))
            return;
        if (m_axes.containsY(place))
            m_points.push_back({place, row, colourOf(row), weight});
        else if (!isFuture(row) && isOutlier(row))
            m_edges.add(place, row);
    }

    bool isOutlier(std::size_t row) const {
        const Millis value = m_axes.valueOf(m_run.input().at()[row], m_run.timestampOf(row));
        return isEvent(row) && (value < m_scene.usual.start || value > m_scene.usual.end);
    }

    /// Lets the mouse find the record there, and keeps labels off it.
    void claim(QPointF place, double radius, std::size_t row, bool isPreferred) const {
        m_scene.labels.avoid(place, radius);
        m_scene.hits.addSpot(place, {Item::Kind::Record, row}, isPreferred);
    }

    void readMarks() {
        // An event after the playhead is drawn as a plain dot.
        for (const Point& point : m_points)
            m_marks.emplace_back(point, isFuture(point.row) ? Fate::OnTime : shapeOf(m_run, point.row));
    }

    void readDensity() {
        Cells<float> weights(m_area, static_cast<int>(std::round(3 * m_scene.theme.scale)));
        // The first point in each cell, which stands for the cell.
        std::vector<std::pair<const Point*, QPoint>> firsts;
        float most = 1;
        for (const Point& point : m_points) {
            const QPoint cell = weights.cellOf(point.place);
            if (weights[cell] == 0)
                firsts.emplace_back(&point, cell);
            weights[cell] += point.weight;
            most = std::max(most, weights[cell]);
        }
        for (const auto& [point, cell] : firsts) {
            const bool future = isFuture(point->row);
            const std::size_t shade =
                future ? 0 : 1 + static_cast<std::size_t>((kShades - 2) * std::sqrt(weights[cell] / most));
            m_density[static_cast<std::size_t>(point->colour % Theme::kPartitionColours)][shade].push_back(
                weights.rectOf(cell));
            if (future)
                continue;
            m_cellPoints.push_back(point);
            // An outlier gets a full mark. As one cell it would be a speck, and it is often the cause of the trouble.
            if (m_axes.isLogarithmic && m_marks.size() < kFewMarks && isOutlier(point->row))
                m_marks.emplace_back(*point, m_run.fateOf(point->row));
        }
    }

    void drawDropped(const DroppedEvents& dropped) {
        for (const auto& [place, row] : dropped.offPlot)
            drawAtEdge(place, row, m_scene.theme.dropped);
        for (const auto& [bar, row] : dropped.bars) {
            m_scene.painter.fillRect(bar, m_scene.theme.dropped);
            m_scene.labels.avoid(bar);
            m_scene.hits.addArea(QRectF(bar), {Item::Kind::Record, row});
        }
        const double radius = std::max(dropped.spots.size() > DroppedEvents::kCrowd ? 0 : m_radius,
                                       DroppedEvents::kCrossRadiusInCrowd * m_scene.theme.scale);
        MarkStamper marks(m_scene.painter, m_scene.theme, radius);
        for (const QPointF& place : dropped.crosses)
            marks.draw(place, Fate::Dropped, 0);
        fastFillRects(m_scene.painter, dropped.dots, m_scene.theme.dropped);
        for (const HitMap::Spot& spot : dropped.spots)
            claim(spot.centre, dropped.spots.size() > kMostMarks ? 0 : radius + 2, spot.what.index, true);
    }

    void drawAtEdge(QPointF place, std::size_t row, const QColor& colour) {
        const QPointF centre = m_edges.movedToEdge(place);
        const double size = 5 * m_scene.theme.scale;
        const double outwards = place.y() < m_area.top() ? -size : size;
        m_scene.painter.setRenderHint(QPainter::Antialiasing);
        m_scene.painter.setPen(Qt::NoPen);
        m_scene.painter.setBrush(colour);
        m_scene.painter.drawPolygon(QPolygonF(
            {centre + QPointF(0, outwards), centre + QPointF(size, -outwards), centre + QPointF(-size, -outwards)}));
        claim(centre, size, row, true);
        if (!m_axes.isLag && isOutlier(row) && m_edgeLabels < 2) {
            ++m_edgeLabels;
            const QRectF beside(centre.x() + size, centre.y() - 7 * size, 45 * size, 14 * size);
            const Qt::Alignment edge = outwards < 0 ? Qt::AlignTop : Qt::AlignBottom;
            m_scene.labels.add({{m_scene.text.fullTime(m_run.timestampOf(row))},
                                {{beside, edge}, {beside.translated(-47 * size, 0), edge | Qt::AlignRight}},
                                colour,
                                true});
        }
    }

    void drawSelected() const {
        const std::size_t row = m_scene.selection.index;
        if (m_scene.selection.kind != Item::Kind::Record || row < m_first || row >= std::min(m_last, m_firstFuture) ||
            !m_run.input()[row].hasTime())
            return;
        const QPointF place = m_edges.movedToEdge(placeOf(row));
        if (m_axes.containsY(placeOf(row)))
            drawMark(m_scene.painter, m_scene.theme, place, 5 * m_scene.theme.scale, shapeOf(m_run, row),
                     m_scene.theme.partition(colourOf(row)));
        drawSelectionRing(m_scene.painter, m_scene.theme, place);
        claim(place, 12 * m_scene.theme.scale, row, true);
        if (isEvent(row) && m_axes.containsY(placeOf(row)))
            label(place, row);
    }

    /// Events are labelled only if each has room to itself, so that it is clear whose label is whose.
    void labelEvents(const DroppedEvents& dropped) const {
        const double room = m_area.width() / (1.5 * m_scene.theme.lineHeight());
        const bool crowded = static_cast<double>(m_points.size() + dropped.spots.size()) > room;
        // If only one or two events were dropped, they get labels even in a crowded plot.
        if (!dropped.bars.empty() || (crowded && dropped.spots.size() > 2))
            return;
        const auto labelIfEvent = [this](QPointF place, std::size_t row) {
            if (!isFuture(row) && isEvent(row) && m_scene.selection != Item{Item::Kind::Record, row})
                label(place, row);
        };
        for (const HitMap::Spot& spot : dropped.spots)
            labelIfEvent(spot.centre, spot.what.index);
        for (const Point& point : std::span(m_points).first(crowded ? 0 : m_points.size()))
            labelIfEvent(point.place, point.row);
    }

    void label(QPointF place, std::size_t row) const {
        const bool dropped = m_run.fateOf(row) == Fate::Dropped;
        const bool selected = m_scene.selection == Item{Item::Kind::Record, row};
        QStringList texts{eventName(m_run, row)};
        if (dropped)
            texts.prepend(Tr::tr("%1: dropped").arg(texts.front()));
        const bool isCountedNow = m_run.input().size() <= kMostMarks && isCountedAfterRestart(m_run, row);
        if (isCountedNow)
            texts.prepend(Tr::tr("%1: counted this time").arg(texts.front()));
        const double line = m_scene.theme.lineHeight();
        const double gap = (selected ? 14 : 9) * m_scene.theme.scale;
        const QRectF right(place.x() + gap, place.y() - line / 2, 20 * line, line);
        const QRectF left = right.translated(-right.width() - 2 * gap, 0);
        const double rise = 0.5 * line + gap;
        // The watermark runs below and to the right of an event that is on time, and above and left of a late one.
        const LabelPlacer::Region toLeft{left, Qt::AlignRight, 0};
        const LabelPlacer::Region toRight{right, Qt::AlignLeft, 0};
        std::vector<LabelPlacer::Region> regions{dropped ? toRight : toLeft, dropped ? toLeft : toRight};
        for (const double up : {rise, -rise}) {
            regions.push_back({left.adjusted(0, -up, 2 * gap, -up), Qt::AlignRight, 2 * gap});
            regions.push_back({right.adjusted(-2 * gap, -up, 0, -up), Qt::AlignLeft, 2 * gap});
        }
        m_scene.labels.add(
            {texts, regions, dropped ? m_scene.theme.dropped : m_scene.theme.partition(colourOf(row)), true,
             selected || dropped || isCountedNow ? LabelPlacer::Rank::Highlighted : LabelPlacer::Rank::Event});
    }

    const Scene& m_scene;
    const Run& m_run;
    const PlotAxes& m_axes;
    QRectF m_area;
    // Rows: the first that is visible, the first after the playhead, and the first that is not drawn.
    std::size_t m_first;
    std::size_t m_firstFuture;
    std::size_t m_last;
    std::vector<Point> m_points;
    double m_radius = 0;
    EdgeMarkers m_edges;
    int m_edgeLabels = 0;

    // What is to be drawn.
    std::array<std::array<std::vector<QRect>, kShades>, Theme::kPartitionColours> m_density;
    std::vector<const Point*> m_cellPoints;
    std::vector<std::pair<Point, Fate>> m_marks;
};

} // namespace

EventLayers readEvents(const Scene& scene) {
    const auto events = std::make_shared<EventsPainter>(scene);
    events->read();
    return {[events] { events->drawDensity(); },
            [events](const DroppedEvents& dropped) { events->drawMarks(dropped); }};
}

} // namespace wmlab
