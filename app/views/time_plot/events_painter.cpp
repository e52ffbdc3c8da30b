#include "app/views/fill.h"
#include "app/views/marks.h"
#include "app/views/time_plot/event_sampler.h"
#include "app/views/time_plot/scene.h"
#include "core/io/tr.h"
#include "core/query/attempts.h"

#include <array>
#include <cmath>

namespace wmlab {
namespace {

/// Records read for one frame, and the most that are drawn as marks of their own.
constexpr std::size_t kSampleBudget = 16'000;
constexpr std::size_t kMostMarks = 2500;
constexpr std::size_t kMostCrosses = 300;
/// Above this many dropped events in sight, those that share a pixel's width are drawn as one bar.
constexpr std::size_t kMostDroppedRead = 30'000;

constexpr std::size_t kShades = 8;

/// Square cells over the plot.
template <typename Cell>
class Cells {
public:
    Cells(const QRectF& area, int size)
        : m_origin(area.topLeft().toPoint()), m_size(size), m_columns(static_cast<int>(area.width()) / size + 1),
          m_rows(static_cast<int>(area.height()) / size + 1),
          m_cells(static_cast<std::size_t>(m_columns) * static_cast<std::size_t>(m_rows)) {}

    QPoint cellOf(QPointF point) const {
        return {std::clamp(static_cast<int>((point.x() - m_origin.x()) / m_size), 0, m_columns - 1),
                std::clamp(static_cast<int>((point.y() - m_origin.y()) / m_size), 0, m_rows - 1)};
    }
    Cell& operator[](QPoint cell) {
        return m_cells[static_cast<std::size_t>(cell.y()) * static_cast<std::size_t>(m_columns) +
                       static_cast<std::size_t>(cell.x())];
    }
    QRect rectOf(QPoint cell) const { return {m_origin + cell * m_size, QSize(m_size, m_size)}; }

private:
    QPoint m_origin;
    int m_size;
    int m_columns;
    int m_rows;
    std::vector<Cell> m_cells;
};

class EventsPainter {
public:
    explicit EventsPainter(const Scene& scene)
        : m_scene(scene), m_run(scene.run), m_frame(scene.frame), m_area(scene.frame.area),
          m_first(m_run.input().rowsUpTo(m_frame.firstAt() - 1)), m_taken(m_run.input().rowsUpTo(scene.playhead)),
          m_last(std::max(m_first, m_run.input().rowsUpTo(scene.showsFuture ? m_frame.lastAt() : scene.lastShown()))),
          m_edges(m_area, static_cast<int>(10 * scene.theme.scale)) {}

    void read() {
        collect();
        const double crowding = std::sqrt(static_cast<double>(m_points.size()) / m_area.width());
        m_radius = m_scene.theme.scale * std::clamp(5 - 4 * (crowding - 0.25), 2.5, 5.0);
        if (m_points.size() > kMostMarks)
            readDensity();
        else
            readMarks();
        readDropped();
    }

    void drawDensity() const {
        // Opaque and mixed beforehand, since blending each cell costs several times as much.
        for (int colour = 0; const auto& ofColour : m_density) {
            for (std::size_t shade = 0; shade < kShades; ++shade)
                fillRects(m_scene.painter, ofColour[shade],
                          mixed(m_scene.theme.background, m_scene.theme.partition(colour),
                                shade == 0 ? 0.12 : 0.4 + 0.6 * static_cast<double>(shade) / (kShades - 1)));
            ++colour;
        }
        for (const Point& point : m_firstInCell)
            claim(point.place, 0, point.row, false);
    }

    void drawMarks() {
        MarkPainter marks(m_scene.painter, m_scene.theme, m_radius);
        for (const auto& [point, fate] : m_marks) {
            marks.draw(point.place, fate, point.colour, point.row >= m_taken);
            if (point.row < m_taken && m_marks.size() <= kMostCrosses && m_run.stageIndex() == 0 &&
                m_run.reading().isReadAgain(point.row))
                drawAgainRing(m_scene.painter, m_scene.theme, point.place, m_radius,
                              m_scene.theme.partition(point.colour));
            if (point.row < m_taken)
                claim(point.place, m_radius + 1, point.row, false);
        }
        for (const auto& [point, dropped] : m_offPlot)
            drawAtEdge(point.place, point.row, dropped);
        drawDropped();
        drawSelected();
        labelEvents();
    }

private:
    struct Point {
        QPointF place;
        std::uint32_t row;
        int colour = 0;
        float weight = 1;
    };

    bool isEvent(std::size_t row) const { return m_run.input().route()[row].kind == RecordKind::Event; }
    QPointF placeOf(std::size_t row) const {
        return m_frame.point(m_run.input().at()[row], isEvent(row) ? m_run.timestampOf(row) : m_run.input().ts()[row]);
    }
    int colourOf(std::size_t row) const { return m_scene.colouring.ofRecord(row); }
    bool isFilteredOut(std::size_t row) const { return m_scene.key && m_run.input().key()[row] != *m_scene.key; }
    bool isInSight(QPointF place) const { return place.y() >= m_area.top() && place.y() <= m_area.bottom(); }
    bool isBetweenSides(QPointF place) const {
        return place.x() >= m_area.left() - 1 && place.x() <= m_area.right() + 1;
    }

    /// All but the dropped events, which are never sampled.
    void collect() {
        const Column<std::uint32_t>& late = m_run.history().late;
        m_points.reserve(std::min(m_last - m_first, 2 * kSampleBudget));
        for (const SampleRun& sample : sampleRecords(m_run, m_frame, m_first, m_last, kSampleBudget, true)) {
            std::size_t nextLate = late.partitionPoint([&](std::uint32_t row) { return row < sample.first; });
            for (std::size_t row = sample.first; row < sample.last; ++row) {
                if (row < m_taken && nextLate < late.size() && late[nextLate] == row) {
                    ++nextLate;
                    continue;
                }
                if (isEvent(row) ? isFilteredOut(row) : !m_run.input()[row].hasTime())
                    continue;
                const QPointF place = placeOf(row);
                if (!isBetweenSides(place))
                    continue;
                if (isInSight(place))
                    m_points.push_back({place, static_cast<std::uint32_t>(row), 0, sample.weight});
                else if (row < m_taken && isOutlier(row))
                    keepAtEdge(place, row, false);
            }
        }
    }

    bool isOutlier(std::size_t row) const {
        const Millis value = m_frame.valueOf(m_run.input().at()[row], m_run.timestampOf(row));
        return isEvent(row) && (value < m_scene.usual.start || value > m_scene.usual.end);
    }

    void claim(QPointF place, double radius, std::size_t row, bool urgent) const {
        if (radius > 0)
            m_scene.labels.avoid(QRectF(place - QPointF(radius, radius), place + QPointF(radius, radius)));
        else
            m_scene.labels.avoid(place);
        m_scene.hits.addSpot(place, {Item::Kind::Record, row}, urgent);
    }

    void readMarks() {
        // What has not come yet has no fate yet.
        for (const Point& point : m_points)
            m_marks.emplace_back(Point{point.place, point.row, colourOf(point.row)},
                                 point.row >= m_taken ? Fate::OnTime : shapeOf(m_run, point.row));
    }

    void readDensity() {
        Cells<float> weights(m_area, static_cast<int>(std::round(3 * m_scene.theme.scale)));
        std::vector<const Point*> firsts;
        float most = 1;
        for (const Point& point : m_points) {
            float& weight = weights[weights.cellOf(point.place)];
            if (weight == 0)
                firsts.push_back(&point);
            weight += point.weight;
            most = std::max(most, weight);
        }
        // An outlier gets a full mark. As one cell it would be a speck, and it is often the cause of the trouble.
        for (const Point* point : firsts) {
            if (m_frame.isBent && m_marks.size() < kMostCrosses && point->row < m_taken && isOutlier(point->row))
                m_marks.emplace_back(Point{point->place, point->row, colourOf(point->row)}, m_run.fateOf(point->row));
        }
        m_firstInCell.reserve(firsts.size());
        for (const Point* point : firsts) {
            const QPoint cell = weights.cellOf(point->place);
            const bool future = point->row >= m_taken;
            const std::size_t shade =
                future ? 0 : 1 + static_cast<std::size_t>((kShades - 2) * std::sqrt(weights[cell] / most));
            m_density[static_cast<std::size_t>(colourOf(point->row) % Theme::kPartitionColours)][shade].push_back(
                weights.rectOf(cell));
            if (!future)
                m_firstInCell.push_back(*point);
        }
    }

    double crossRadius() const { return std::max(m_radius, 3 * m_scene.theme.scale); }

    /// No dropped event is thinned away: each lies under a cross, a red dot, a bar or an edge marker.
    void readDropped() {
        const Column<std::uint32_t>& late = m_run.history().late;
        const std::size_t first = late.partitionPoint([this](std::uint32_t row) { return row < m_first; });
        const std::size_t last =
            late.partitionPoint([this](std::uint32_t row) { return row < std::min(m_last, m_taken); }, first);
        if (first == last)
            return;
        Cells<char> covered(m_area, 2);
        Cells<int> neighbours(m_area, static_cast<int>(8 * crossRadius()));
        m_dropped.reserve(std::min(last - first, kMostDroppedRead));
        for (std::size_t index = first; index < last;) {
            if (last - first > kMostDroppedRead && !m_scene.key && readDroppedBar(index, last))
                continue;
            const auto& times = m_run.history().lateTimes[index];
            const QPointF place = m_frame.point(times.at, times.timestamp);
            const std::uint32_t row = late[index++];
            if (isFilteredOut(row) || !isBetweenSides(place))
                continue;
            if (!isInSight(place)) {
                keepAtEdge(place, row, true);
            } else if (std::exchange(covered[covered.cellOf(place)], 1) == 0) {
                m_dropped.push_back({place, row});
                ++neighbours[neighbours.cellOf(place)];
            }
        }
        for (const Point& point : m_dropped) {
            // In a crowd, crosses would bury the watermark and each other.
            if (m_dropped.size() > kMostCrosses && neighbours[neighbours.cellOf(point.place)] > 2)
                m_dots.push_back(covered.rectOf(covered.cellOf(point.place)));
            else
                m_crosses.push_back(point.place);
        }
    }

    void drawDropped() const {
        for (const auto& [bar, row] : m_bars) {
            m_scene.painter.fillRect(bar, m_scene.theme.dropped);
            m_scene.labels.avoid(bar);
            m_scene.hits.addArea(QRectF(bar), {Item::Kind::Record, row});
        }
        MarkPainter marks(m_scene.painter, m_scene.theme, crossRadius());
        for (const QPointF& place : m_crosses)
            marks.draw(place, Fate::Dropped, 0);
        fillRects(m_scene.painter, m_dots, m_scene.theme.dropped);
        for (const Point& point : m_dropped)
            claim(point.place, m_dropped.size() > kMostMarks ? 0 : crossRadius() + 2, point.row, true);
    }

    /// Covers the whole block of dropped events that begins at `index`, if there is one and it is narrow.
    bool readDroppedBar(std::size_t& index, std::size_t last) {
        const Column<std::uint32_t>& late = m_run.history().late;
        if (index % kLateBlockRows != 0 || index + kLateBlockRows > last)
            return false;
        const LateBlock& block = m_run.history().lateBlocks[index / kLateBlockRows];
        const double left = m_frame.x(block.firstAt);
        const double right = m_frame.x(block.lastAt);
        if (right - left > 3)
            return false;
        const auto held = [this](Millis value) {
            return std::clamp(m_frame.yOfValue(value), m_area.top(), m_area.bottom());
        };
        const double low = held(m_frame.lag ? block.minLag : block.minTs);
        const double high = held(m_frame.lag ? block.maxLag : block.maxTs);
        const QRect bar = QRectF(QPointF(left - 1, high - 2), QPointF(right + 1, low + 2)).toRect();
        if (m_bars.empty() || bar.left() != m_bars.back().first.left())
            m_bars.emplace_back(bar, late[index]);
        else
            m_bars.back().first |= bar;
        index += kLateBlockRows;
        return true;
    }

    QPointF heldAtEdge(QPointF place) const {
        const double inset = 5 * m_scene.theme.scale;
        return isInSight(place)
                   ? place
                   : QPointF(place.x(), std::clamp(place.y(), m_area.top() + inset, m_area.bottom() - inset));
    }

    /// One marker stands for all in its place, unless a dropped event comes to cover it.
    void keepAtEdge(QPointF place, std::size_t row, bool dropped) {
        const char rank = dropped ? 2 : 1;
        if (char& kept = m_edges[m_edges.cellOf(heldAtEdge(place))]; kept < rank) {
            kept = rank;
            m_offPlot.emplace_back(Point{place, static_cast<std::uint32_t>(row)}, dropped);
        }
    }

    void drawAtEdge(QPointF place, std::size_t row, bool dropped) {
        const QPointF centre = heldAtEdge(place);
        const QColor colour = dropped ? m_scene.theme.dropped : m_scene.theme.partition(colourOf(row));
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
        const QPointF place = heldAtEdge(placeOf(row));
        if (isInSight(placeOf(row)))
            MarkPainter::drawShape(m_scene.painter, m_scene.theme, place, 5 * m_scene.theme.scale, shapeOf(m_run, row),
                                   m_scene.theme.partition(colourOf(row)));
        drawSelectionRing(m_scene.painter, m_scene.theme, place);
        claim(place, 12 * m_scene.theme.scale, row, true);
        if (isEvent(row) && isInSight(placeOf(row)))
            label(place, row);
    }

    /// Events are labelled only if each has room to itself, so that a label is not taken for a neighbour's.
    void labelEvents() const {
        const double room = m_area.width() / (1.5 * QFontMetricsF(m_scene.theme.font).height());
        const bool crowded = static_cast<double>(m_points.size() + m_dropped.size()) > room;
        // The one or two that were dropped are what the picture is about, whatever the crowd.
        if (!m_bars.empty() || (crowded && m_dropped.size() > 2))
            return;
        for (const std::vector<Point>* points : {&m_dropped, &m_points}) {
            if (crowded && points == &m_points)
                break;
            for (const Point& point : *points) {
                if (point.row < m_taken && isEvent(point.row) &&
                    m_scene.selection != Item{Item::Kind::Record, point.row})
                    label(point.place, point.row);
            }
        }
    }

    void label(QPointF place, std::size_t row) const {
        const bool dropped = m_run.fateOf(row) == Fate::Dropped;
        const bool selected = m_scene.selection == Item{Item::Kind::Record, row};
        QStringList texts{eventName(m_run, row)};
        if (dropped)
            texts.prepend(Tr::tr("%1: dropped").arg(texts.front()));
        const bool isTaken = m_run.input().size() <= kMostMarks && isTakenThisTime(m_run, row);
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
    Cells<char> m_edges;
    int m_edgeLabels = 0;

    // What is to be drawn.
    std::array<std::array<std::vector<QRect>, kShades>, Theme::kPartitionColours> m_density;
    std::vector<Point> m_firstInCell;
    std::vector<std::pair<Point, Fate>> m_marks;
    /// Records above or below the plot, and whether each was dropped.
    std::vector<std::pair<Point, bool>> m_offPlot;
    std::vector<Point> m_dropped;
    std::vector<QPointF> m_crosses;
    std::vector<QRect> m_dots;
    /// Bars that stand for crowds of dropped events, each with its first record.
    std::vector<std::pair<QRect, std::uint32_t>> m_bars;
};

} // namespace

EventLayers readEvents(const Scene& scene) {
    const auto events = std::make_shared<EventsPainter>(scene);
    events->read();
    return {[events] { events->drawDensity(); }, [events] { events->drawMarks(); }};
}

} // namespace wmlab
