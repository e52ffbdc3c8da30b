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
        : m_scene(scene), m_run(scene.run), m_frame(scene.frame), m_area(scene.frame.area),
          m_first(m_run.input().rowsUpTo(m_frame.firstAt() - 1)), m_taken(m_run.input().rowsUpTo(scene.playhead)),
          m_last(std::max(m_first, m_run.input().rowsUpTo(scene.showsFuture ? m_frame.lastAt() : scene.lastShown()))),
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
        claim(m_cellSpots, 0);
    }

    void drawMarks(const DroppedEvents& dropped) {
        MarkPainter marks(m_scene.painter, m_scene.theme, m_radius);
        for (const auto& [point, fate] : m_marks) {
            marks.draw(point.place, fate, point.colour, point.row >= m_taken);
            if (point.row < m_taken && m_marks.size() <= kFewMarks && m_run.stageIndex() == 0 &&
                m_run.reading().isReadAgain(point.row))
                drawAgainRing(m_scene.painter, m_scene.theme, point.place, m_radius,
                              m_scene.theme.partition(point.colour));
            if (point.row < m_taken)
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
        Point(QPointF place, std::size_t row, int colour = 0, float weight = 1, bool isOutlier = false)
            : place(place), row(static_cast<std::uint32_t>(row)), colour(colour), weight(weight), isOutlier(isOutlier) {
        }

        QPointF place;
        std::uint32_t row;
        int colour;
        float weight;
        bool isOutlier;
    };

    bool isEvent(std::size_t row) const { return m_run.input().route()[row].kind == RecordKind::Event; }
    QPointF placeOf(std::size_t row) const {
        return m_frame.point(m_run.input().at()[row], isEvent(row) ? m_run.timestampOf(row) : m_run.input().ts()[row]);
    }
    int colourOf(std::size_t row) const { return m_scene.colouring.ofRecord(row); }

    /// All but the dropped events, which are never sampled.
    void collect() {
        const EventLog& log = m_run.input();
        const Column<Millis>& timestamps = m_run.timestamps();
        const Column<std::uint32_t>& late = m_run.history().late;
        m_points.reserve(std::min(m_last - m_first, 2 * kSampleBudget));
        std::size_t lateBefore = 0;
        const auto samples = sampleRecords(m_run, m_frame, m_first, m_last, kSampleBudget, true);
        forEachRun(log, samples, [&](const SampleRun& sample) {
            lateBefore = late.partitionPointNear([&](std::uint32_t row) { return row < sample.first; }, lateBefore);
            for (std::size_t row = sample.first, nextLate = lateBefore; row < sample.last; ++row) {
                if (row < m_taken && nextLate < late.size() && late[nextLate] == row) {
                    ++nextLate;
                    continue;
                }
                const bool event = isEvent(row);
                if (event ? m_scene.isFilteredOut(row) : !log[row].hasTime())
                    continue;
                const Millis at = log.at()[row];
                const Millis value = m_frame.valueOf(at, (event ? timestamps : log.ts())[row]);
                const QPointF place(m_frame.x(at), m_frame.yOfValue(value));
                if (!m_frame.isBetweenSides(place))
                    continue;
                const bool outlier = event && isUnusual(value);
                if (m_frame.isInSight(place))
                    m_points.emplace_back(place, row, colourOf(row), sample.weight, outlier);
                else if (row < m_taken && outlier)
                    m_edges.add(place, row);
            }
        });
    }

    bool isUnusual(Millis value) const { return value < m_scene.usual.start || value > m_scene.usual.end; }
    bool isOutlier(std::size_t row) const {
        return isEvent(row) && isUnusual(m_frame.valueOf(m_run.input().at()[row], m_run.timestampOf(row)));
    }

    void claim(std::span<const HitMap::Spot> spots, double radius) const {
        for (const HitMap::Spot& spot : spots) {
            if (radius > 0)
                m_scene.labels.avoid(
                    QRectF(spot.centre - QPointF(radius, radius), spot.centre + QPointF(radius, radius)));
            else
                m_scene.labels.avoid(spot.centre);
        }
        m_scene.hits.addSpots(spots);
    }
    void claim(QPointF place, double radius, std::size_t row, bool urgent) const {
        claim(std::array{HitMap::Spot{place, {Item::Kind::Record, row}, urgent}}, radius);
    }

    void readMarks() {
        // What has not come yet has no fate yet.
        for (const Point& point : m_points)
            m_marks.emplace_back(point, point.row >= m_taken ? Fate::OnTime : shapeOf(m_run, point.row));
    }

    void readDensity() {
        Cells<float> weights(m_area, static_cast<int>(std::round(3 * m_scene.theme.scale)));
        // The first point in each cell, which stands for the cell.
        std::vector<std::pair<const Point*, QPoint>> firsts(m_points.size());
        std::size_t count = 0;
        float most = 1;
        for (const Point& point : m_points) {
            const QPoint cell = weights.cellOf(point.place);
            firsts[count] = {&point, cell};
            count += weights[cell] == 0 ? 1 : 0;
            most = std::max(most, weights[cell] += point.weight);
        }
        m_cellSpots.reserve(count);
        for (const auto& [point, cell] : std::span(firsts).first(count)) {
            const bool future = point->row >= m_taken;
            const std::size_t shade =
                future ? 0 : 1 + static_cast<std::size_t>((kShades - 2) * std::sqrt(weights[cell] / most));
            m_density[static_cast<std::size_t>(point->colour % Theme::kPartitionColours)][shade].push_back(
                weights.rectOf(cell));
            if (future)
                continue;
            m_cellSpots.push_back({point->place, {Item::Kind::Record, point->row}});
            // An outlier gets a full mark. As one cell it would be a speck, and it is often the cause of the trouble.
            if (point->isOutlier && m_frame.isBent && m_marks.size() < kFewMarks)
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
        MarkPainter marks(m_scene.painter, m_scene.theme, radius);
        for (const QPointF& place : dropped.crosses)
            marks.draw(place, Fate::Dropped, 0);
        fastFillRects(m_scene.painter, dropped.dots, m_scene.theme.dropped);
        claim(dropped.spots, dropped.spots.size() > kMostMarks ? 0 : radius + 2);
    }

    void drawAtEdge(QPointF place, std::size_t row, const QColor& colour) {
        const QPointF centre = m_edges.heldAtEdge(place);
        const double size = 5 * m_scene.theme.scale;
        const double outwards = place.y() < m_area.top() ? -size : size;
        m_scene.painter.setRenderHint(QPainter::Antialiasing);
        m_scene.painter.setPen(Qt::NoPen);
        m_scene.painter.setBrush(colour);
        m_scene.painter.drawPolygon(QPolygonF(
            {centre + QPointF(0, outwards), centre + QPointF(size, -outwards), centre + QPointF(-size, -outwards)}));
        claim(centre, size, row, true);
        if (!m_frame.lag && isOutlier(row) && m_edgeLabels++ < 2) {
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
        if (m_scene.selection.kind != Item::Kind::Record || row < m_first || row >= std::min(m_last, m_taken) ||
            !m_run.input()[row].hasTime())
            return;
        const QPointF place = m_edges.heldAtEdge(placeOf(row));
        if (m_frame.isInSight(placeOf(row)))
            MarkPainter::drawShape(m_scene.painter, m_scene.theme, place, 5 * m_scene.theme.scale, shapeOf(m_run, row),
                                   m_scene.theme.partition(colourOf(row)));
        drawSelectionRing(m_scene.painter, m_scene.theme, place);
        claim(place, 12 * m_scene.theme.scale, row, true);
        if (isEvent(row) && m_frame.isInSight(placeOf(row)))
            label(place, row);
    }

    /// Events are labelled only if each has room to itself, so that a label is not taken for a neighbour's.
    void labelEvents(const DroppedEvents& dropped) const {
        const double room = m_area.width() / (1.5 * QFontMetricsF(m_scene.theme.font).height());
        const bool crowded = static_cast<double>(m_points.size() + dropped.spots.size()) > room;
        // The one or two that were dropped are what the picture is about, whatever the crowd.
        if (!dropped.bars.empty() || (crowded && dropped.spots.size() > 2))
            return;
        const auto labelIfEvent = [this](QPointF place, std::size_t row) {
            if (row < m_taken && isEvent(row) && m_scene.selection != Item{Item::Kind::Record, row})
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
        const bool isTaken = m_run.input().size() <= kMostMarks && isCountedAfterRestart(m_run, row);
        if (isTaken)
            texts.prepend(Tr::tr("%1: now taken").arg(texts.front()));
        const double line = QFontMetricsF(m_scene.theme.font).height();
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
        m_scene.labels.add({texts, regions, dropped ? m_scene.theme.dropped : m_scene.theme.partition(colourOf(row)),
                            true,
                            selected || dropped || isTaken ? LabelPlacer::Rank::Singled : LabelPlacer::Rank::Event});
    }

    const Scene& m_scene;
    const Run& m_run;
    const Frame& m_frame;
    QRectF m_area;
    std::size_t m_first;
    std::size_t m_taken;
    std::size_t m_last;
    std::vector<Point> m_points;
    double m_radius = 0;
    EdgeMarkers m_edges;
    int m_edgeLabels = 0;

    // What is to be drawn.
    std::array<std::array<std::vector<QRect>, kShades>, Theme::kPartitionColours> m_density;
    std::vector<HitMap::Spot> m_cellSpots;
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
