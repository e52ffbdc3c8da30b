#include "app/render/time_plot/scene.h"
#include "core/engine/history/history_cursor.h"
#include "core/query/joins.h"
#include "core/text/tr.h"

#include <set>

namespace wmlab {
namespace {

/// If at most kFewRows rows are visible, each gets a label and its join interval. With more, only a sample is drawn,
/// as lines.
constexpr std::size_t kFewRows = 24;
constexpr std::size_t kMostRowLines = 240;
constexpr std::size_t kMostMatchLines = 400;
/// How many rows before the left edge of the plot are checked for still being in state.
constexpr std::size_t kRowsLookedBack = 2000;

class JoinPainter {
public:
    explicit JoinPainter(const Scene& scene)
        : m_scene(scene), m_run(scene.run), m_axes(scene.axes), m_theme(scene.theme), m_line(m_theme.lineHeight()) {}

    void draw() {
        const std::vector<std::size_t> rows = visibleRows();
        const Item selected = m_scene.selection;
        const bool hasSelected = selected.kind == Item::Kind::Record && isShown(selected.index);
        drawIntervals(rows);
        if (hasSelected)
            drawInterval(selected.index, m_theme.accent, true);
        for (const std::size_t row : rows)
            drawTimeInState(row, m_isFew);
        if (hasSelected && !m_isFew)
            drawTimeInState(selected.index, true);
        drawMatches();
    }

private:
    bool isShown(std::size_t row) const {
        return m_run.input()[row].isEvent() && m_run.input().at()[row] <= m_scene.lastShown() &&
               m_run.rowGoneAt(row) >= m_axes.firstAt() && (!m_scene.key || m_run.keyOf(row) == *m_scene.key);
    }
    QColor colourOf(std::size_t row) const { return m_theme.partition(m_scene.colouring.ofRecord(row)); }
    QPointF placeOf(std::size_t row) const { return m_axes.point(m_run.input().at()[row], m_run.timestampOf(row)); }
    Millis firstShown(std::size_t row) const { return std::max(m_run.input().at()[row], m_axes.firstAt()); }
    Millis lastShown(std::size_t row) const { return std::min(m_run.rowGoneAt(row), m_scene.lastShown()); }

    std::vector<std::size_t> visibleRows() {
        const std::size_t last = m_run.input().rowsUpTo(m_scene.lastShown());
        const std::size_t first = std::min(last, m_run.input().rowsUpTo(m_axes.firstAt() - 1));
        const std::size_t stride = (last - first) / (m_scene.key ? 100 * kMostRowLines : kMostRowLines) + 1;
        std::vector<std::size_t> rows;
        // The stride is odd, so that both sides are sampled when their rows alternate.
        for (std::size_t row = first - std::min(first, stride == 1 ? kRowsLookedBack : 0); row < last;
             row += stride | 1) {
            if (isShown(row))
                rows.push_back(row);
        }
        m_isFew = stride == 1 && rows.size() <= kFewRows;
        const std::size_t every = rows.size() / (2 * kMostRowLines) + 1;
        std::vector<std::size_t> sample;
        for (std::size_t index = 0; index < rows.size(); index += every)
            sample.push_back(rows[index]);
        return sample;
    }

    /// A row's interval is the range of times that it can match. A temporal join's would cover the plot.
    void drawIntervals(const std::vector<std::size_t>& rows) const {
        const StageKind kind = m_run.stage().kind;
        std::set<TimeWindow> drawnWindows;
        for (const std::size_t row : rows) {
            if (kind == StageKind::IntervalJoin && m_isFew && sideOf(m_run, row) == kLeft)
                drawInterval(row, colourOf(row), false);
            if (kind == StageKind::WindowJoin && drawnWindows.size() < kFewRows &&
                !drawnWindows.contains(joinIntervalOf(m_run, row))) {
                drawnWindows.insert(joinIntervalOf(m_run, row));
                drawInterval(row, m_theme.open, false);
            }
        }
    }

    void drawInterval(std::size_t row, const QColor& colour, bool isSelected) const {
        const TimeWindow visible = m_axes.visibleTimes();
        const TimeWindow interval = joinIntervalOf(m_run, row);
        const Millis low = std::max(interval.start, visible.start);
        const Millis high = std::min(interval.end, visible.end);
        const Millis from = firstShown(row);
        const Millis to = lastShown(row);
        if (low > high)
            return;
        const QPolygonF corners(
            {m_axes.point(from, low), m_axes.point(from, high), m_axes.point(to, high), m_axes.point(to, low)});
        m_scene.painter.setRenderHint(QPainter::Antialiasing, false);
        m_scene.painter.setPen(Qt::NoPen);
        m_scene.painter.setBrush(withAlpha(colour, isSelected ? 0.14 : 0.08));
        m_scene.painter.drawPolygon(m_axes.clipped(corners));
        for (qsizetype corner = 0; corner < 4; ++corner)
            m_scene.drawLine({corners[corner], corners[(corner + 1) % 4]}, withAlpha(colour, isSelected ? 1 : 0.25),
                             isSelected ? 2 * m_theme.scale : 1);
        if (m_run.stage().kind == StageKind::WindowJoin && m_isFew && !isSelected)
            m_scene.labels.add({{m_scene.text.window(interval)},
                                {{(corners.boundingRect() & m_axes.area).adjusted(2, 2, -2, -1)}},
                                colour});
    }

    /// A line for the time that the row is in state. Its end shows whether the row gave a result.
    void drawTimeInState(std::size_t row, bool isNamed) const {
        if (m_run.fateOf(row) == Fate::Dropped && m_run.history().join.rows[row].exit == RowExit::NotKept)
            return;
        const Millis to = lastShown(row);
        const bool isGone = m_run.rowGoneAt(row) <= m_scene.lastShown();
        const bool hasMatch = hasMatchAt(m_run, row, to);
        const bool waits = !isGone && mayGiveResultAt(m_run, row, to);
        const QPointF end = m_axes.point(to, m_run.timestampOf(row));
        const double namedAlpha = waits ? 0.9 : 0.3;
        const double unnamedAlpha = waits ? 0.3 : 0.15;
        m_scene.drawLine({m_axes.point(firstShown(row), m_run.timestampOf(row)), end},
                         withAlpha(colourOf(row), isNamed ? namedAlpha : unnamedAlpha),
                         isNamed ? 1.5 * m_theme.scale : 1, waits && isNamed);
        if (!isNamed || !m_axes.area.adjusted(-1, -1, 1, 1).contains(end))
            return;
        const std::uint32_t pair = m_run.history().join.rows[row].firstMatch;
        const bool wasEmitted = isGone && sideOf(m_run, row) == kLeft && pair != kNone &&
                                (!hasMatch || joinTypeOf(m_run.stage()).matchesOnWatermark());
        const bool expired = isGone && pair == kNone && heldUntil(m_run, row);
        const double size = 5 * m_theme.scale;
        if (wasEmitted || expired)
            m_scene.drawLine({end - QPointF(0, size), end + QPointF(0, size)},
                             wasEmitted ? m_theme.fired : m_theme.muted, (wasEmitted ? 3 : 2) * m_theme.scale);
        if (wasEmitted)
            m_scene.hits.addSpot(end, {Item::Kind::Match, pair});
        if (wasEmitted)
            labelEnd(end, hasMatch ? Tr::tr("emitted") : "NULL", m_theme.fired, true);
        else if (waits)
            labelEnd(end, Tr::tr("waiting"), colourOf(row), false);
        else if (expired)
            labelEnd(end, Tr::tr("no match"), m_theme.muted, false);
    }

    void labelEnd(QPointF end, const QString& word, const QColor& colour, bool bold) const {
        const double gap = 5 * m_theme.scale;
        const QRectF right(end.x() + gap, end.y() - 0.6 * m_line, 8 * m_line, 1.2 * m_line);
        const QRectF above = right.translated(-right.width() - 2 * gap, -0.6 * m_line);
        const QRectF below = above.translated(0, 1.2 * m_line);
        m_scene.labels.add(
            {{word},
             {{right, Qt::AlignLeft, gap}, {above, Qt::AlignRight, m_line}, {below, Qt::AlignRight, m_line}},
             colour,
             bold});
    }

    void drawMatch(std::size_t index, const QColor& colour, double width, bool canBeClicked) const {
        const Match& pair = m_run.history().join.matches[index];
        if (pair.right == kNone || (m_scene.key && m_run.keyOf(pair.left) != *m_scene.key))
            return;
        const QLineF line(placeOf(pair.left), placeOf(pair.right));
        // QPainter is slow or wrong with very large coordinates.
        if (std::min(line.x1(), line.x2()) < m_axes.area.left() - 100 * m_axes.area.width())
            return;
        m_scene.drawLine(line, colour, width);
        if (canBeClicked)
            m_scene.hits.addLine(line, 4 * m_theme.scale, {Item::Kind::Match, index});
    }

    void drawMatches() const {
        const Column<Match>& pairs = m_run.history().join.matches;
        const std::size_t first = HistoryCursor::after(m_run, m_axes.firstAt() - 1).results;
        const std::size_t last = std::max(first, HistoryCursor::after(m_run, m_scene.playhead).results);
        const std::size_t lastVisible = std::max(first, HistoryCursor::after(m_run, m_scene.lastShown()).results);
        const std::size_t stride = (lastVisible - first) / kMostMatchLines + 1;
        const bool areFew = lastVisible - first <= 2 * kFewRows;
        for (std::size_t index = first; index < lastVisible; index += stride)
            drawMatch(index, withAlpha(m_theme.fired, areFew ? 0.9 : 0.25), areFew ? 2 * m_theme.scale : 1, areFew);
        const auto [kind, selected] = m_scene.selection;
        if (kind == Item::Kind::Match && selected < last)
            drawMatch(selected, m_theme.accent, 4 * m_theme.scale, true);
        if (kind != Item::Kind::Record || areFew)
            return;
        // The selected row's other matches come after its first one. The search is bounded, to fit in a frame.
        const std::size_t own = m_run.history().join.rows[selected].firstMatch;
        for (std::size_t index = own, drawn = 0; index < std::min(last, own + 100'000) && drawn < kMostMatchLines;
             ++index) {
            if (pairs[index].left == selected || pairs[index].right == selected) {
                drawMatch(index, m_theme.fired, 2 * m_theme.scale, true);
                ++drawn;
            }
        }
    }

    const Scene& m_scene;
    const Run& m_run;
    const PlotAxes& m_axes;
    const Theme& m_theme;
    double m_line;
    bool m_isFew = false;
};

} // namespace

void drawJoin(const Scene& scene) {
    JoinPainter(scene).draw();
}

} // namespace wmlab
