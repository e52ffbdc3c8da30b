#include "app/render/time_plot/scene.h"
#include "core/engine/history/history_cursor.h"
#include "core/query/joins.h"
#include "core/text/tr.h"

#include <set>

namespace wmlab {
namespace {

/// With up to kFewRows rows in sight, each gets a label and the range in which it can pair. With more, only an even
/// sample is drawn, as lines.
constexpr std::size_t kFewRows = 24;
constexpr std::size_t kMostRowLines = 240;
constexpr std::size_t kMostPairLines = 400;
/// How far before the plot's left edge rows are looked for that are still held in it.
constexpr std::size_t kRowsLookedBack = 2000;

class JoinPainter {
public:
    explicit JoinPainter(const Scene& scene)
        : m_scene(scene), m_run(scene.run), m_frame(scene.frame), m_theme(scene.theme),
          m_line(QFontMetricsF(m_theme.font).height()) {}

    void draw() {
        const std::vector<std::size_t> rows = rowsInSight();
        const Item selected = m_scene.selection;
        const bool hasSelected = selected.kind == Item::Kind::Record && isShown(selected.index);
        std::set<TimeWindow> windows;
        for (const std::size_t row : rows) {
            // A row's reach is the range of times that it can pair with. All rows of a window share one, and a temporal
            // join's would cover the plot.
            const bool isWindow = m_run.stage().kind == StageKind::WindowJoin;
            if (isWindow ? windows.insert(joinIntervalOf(m_run, row)).second && windows.size() <= kFewRows
                         : m_isFew && m_run.stage().kind == StageKind::IntervalJoin && sideOf(m_run, row) == kLeft)
                drawReach(row, isWindow ? m_theme.open : colourOf(row), false);
        }
        if (hasSelected)
            drawReach(selected.index, m_theme.accent, true);
        for (const std::size_t row : rows)
            drawStay(row, m_isFew);
        if (hasSelected && !m_isFew)
            drawStay(selected.index, true);
        drawPairs();
    }

private:
    bool isShown(std::size_t row) const {
        return m_run.input()[row].isEvent() && m_run.input().at()[row] <= m_scene.lastShown() &&
               m_run.rowGoneAt(row) >= m_frame.firstAt() && (!m_scene.key || m_run.keyOf(row) == *m_scene.key);
    }
    QColor colourOf(std::size_t row) const { return m_theme.partition(m_scene.colouring.ofRecord(row)); }
    QPointF placeOf(std::size_t row) const { return m_frame.point(m_run.input().at()[row], m_run.timestampOf(row)); }
    Millis firstShown(std::size_t row) const { return std::max(m_run.input().at()[row], m_frame.firstAt()); }
    Millis lastShown(std::size_t row) const { return std::min(m_run.rowGoneAt(row), m_scene.lastShown()); }

    std::vector<std::size_t> rowsInSight() {
        const std::size_t last = m_run.input().rowsUpTo(m_scene.lastShown());
        const std::size_t first = std::min(last, m_run.input().rowsUpTo(m_frame.firstAt() - 1));
        const std::size_t stride = (last - first) / (m_scene.key ? 100 * kMostRowLines : kMostRowLines) + 1;
        std::vector<std::size_t> rows;
        for (std::size_t row = first - std::min(first, stride == 1 ? kRowsLookedBack : 0); row < last;
             row += stride | 1) {
            if (isShown(row))
                rows.push_back(row);
        }
        m_isFew = stride == 1 && rows.size() <= kFewRows;
        const std::size_t every = rows.size() / (2 * kMostRowLines) + 1;
        std::erase_if(rows, [every, index = std::size_t{0}](std::size_t) mutable { return index++ % every != 0; });
        return rows;
    }

    void drawReach(std::size_t row, const QColor& colour, bool isSelected) const {
        const TimeWindow visible = m_frame.visibleTimes();
        const TimeWindow reach = joinIntervalOf(m_run, row);
        const Millis low = std::max(reach.start, visible.start);
        const Millis high = std::min(reach.end, visible.end);
        const Millis from = firstShown(row);
        const Millis to = lastShown(row);
        if (low > high)
            return;
        const QPolygonF corners(
            {m_frame.point(from, low), m_frame.point(from, high), m_frame.point(to, high), m_frame.point(to, low)});
        m_scene.painter.setRenderHint(QPainter::Antialiasing, false);
        m_scene.painter.setPen(Qt::NoPen);
        m_scene.painter.setBrush(withAlpha(colour, isSelected ? 0.14 : 0.08));
        m_scene.painter.drawPolygon(m_frame.clipped(corners));
        for (qsizetype corner = 0; corner < 4; ++corner)
            m_scene.drawLine({corners[corner], corners[(corner + 1) % 4]}, withAlpha(colour, isSelected ? 1 : 0.25),
                             isSelected ? 2 * m_theme.scale : 1);
        if (m_run.stage().kind == StageKind::WindowJoin && m_isFew && !isSelected)
            m_scene.labels.add({{m_scene.text.window(reach)},
                                {{(corners.boundingRect() & m_frame.area).adjusted(2, 2, -2, -1)}},
                                colour});
    }

    /// A line for as long as the join holds the row, and at its end what came of it.
    void drawStay(std::size_t row, bool isNamed) const {
        if (m_run.fateOf(row) == Fate::Dropped && m_run.history().join.rows[row].exit == RowExit::NotKept)
            return;
        const Millis to = lastShown(row);
        const bool isGone = m_run.rowGoneAt(row) <= m_scene.lastShown();
        const bool hasPartner = hasMatchAt(m_run, row, to);
        const bool waits = !isGone && mayGiveResultAt(m_run, row, to);
        const QPointF end = m_frame.point(to, m_run.timestampOf(row));
        m_scene.drawLine({m_frame.point(firstShown(row), m_run.timestampOf(row)), end},
                         withAlpha(colourOf(row), !isNamed ? (waits ? 0.3 : 0.15)
                                                  : waits  ? 0.9
                                                           : 0.3),
                         isNamed ? 1.5 * m_theme.scale : 1, waits && isNamed);
        if (!isNamed || !m_frame.area.adjusted(-1, -1, 1, 1).contains(end))
            return;
        const std::uint32_t pair = m_run.history().join.rows[row].firstMatch;
        const bool cameOut = isGone && sideOf(m_run, row) == kLeft && pair != kNone &&
                             (!hasPartner || joinTypeOf(m_run.stage()).matchesOnWatermark());
        const bool expired = isGone && pair == kNone && heldUntil(m_run, row);
        const double size = 5 * m_theme.scale;
        if (cameOut || expired)
            m_scene.drawLine({end - QPointF(0, size), end + QPointF(0, size)}, cameOut ? m_theme.fired : m_theme.muted,
                             (cameOut ? 3 : 2) * m_theme.scale);
        if (cameOut)
            m_scene.hits.addSpot(end, {Item::Kind::Match, pair});
        const QString word = waits        ? Tr::tr("waits")
                             : expired    ? Tr::tr("no partner")
                             : !cameOut   ? QString()
                             : hasPartner ? Tr::tr("out")
                                          : "NULL";
        const QRectF right(end.x() + size, end.y() - 0.6 * m_line, 8 * m_line, 1.2 * m_line);
        const QRectF above = right.translated(-right.width() - 2 * size, -0.6 * m_line);
        if (!word.isEmpty())
            m_scene.labels.add({{word},
                                {{right, Qt::AlignLeft, size},
                                 {above, Qt::AlignRight, m_line},
                                 {above.translated(0, 1.2 * m_line), Qt::AlignRight, m_line}},
                                cameOut ? m_theme.fired
                                : waits ? colourOf(row)
                                        : m_theme.muted,
                                cameOut,
                                LabelPlacer::Rank::Name});
    }

    void drawPair(std::size_t index, const QColor& colour, double width, bool canBeClicked) const {
        const Match& pair = m_run.history().join.matches[index];
        if (pair.right == kNone || (m_scene.key && m_run.keyOf(pair.left) != *m_scene.key))
            return;
        const QLineF line(placeOf(pair.left), placeOf(pair.right));
        // Painters are slow or wrong with far coordinates.
        if (std::min(line.x1(), line.x2()) < m_frame.area.left() - 100 * m_frame.area.width())
            return;
        m_scene.drawLine(line, colour, width);
        if (canBeClicked)
            m_scene.hits.addLine(line, 4 * m_theme.scale, {Item::Kind::Match, index});
    }

    void drawPairs() const {
        const Column<Match>& pairs = m_run.history().join.matches;
        const std::size_t first = HistoryCursor::after(m_run, m_frame.firstAt() - 1).results;
        const std::size_t last = std::max(first, HistoryCursor::after(m_run, m_scene.playhead).results);
        const std::size_t inSight = std::max(first, HistoryCursor::after(m_run, m_scene.lastShown()).results);
        const std::size_t stride = (inSight - first) / kMostPairLines + 1;
        const bool areFew = inSight - first <= 2 * kFewRows;
        for (std::size_t index = first; index < inSight; index += stride)
            drawPair(index, withAlpha(m_theme.fired, areFew ? 0.9 : 0.25), areFew ? 2 * m_theme.scale : 1, areFew);
        const auto [kind, selected] = m_scene.selection;
        if (kind == Item::Kind::Match && selected < last)
            drawPair(selected, m_theme.accent, 4 * m_theme.scale, true);
        if (kind != Item::Kind::Record || areFew)
            return;
        // The selected row's pairs follow its first one. The search is bounded, to fit in a frame.
        const std::size_t own = m_run.history().join.rows[selected].firstMatch;
        for (std::size_t index = own, drawn = 0; index < std::min(last, own + 100'000) && drawn < kMostPairLines;
             ++index) {
            if (pairs[index].left == selected || pairs[index].right == selected) {
                drawPair(index, m_theme.fired, 2 * m_theme.scale, true);
                ++drawn;
            }
        }
    }

    const Scene& m_scene;
    const Run& m_run;
    const Frame& m_frame;
    const Theme& m_theme;
    double m_line;
    bool m_isFew = false;
};

} // namespace

void drawJoin(const Scene& scene) {
    JoinPainter(scene).draw();
}

} // namespace wmlab
