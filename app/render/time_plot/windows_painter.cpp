#include "app/render/time_plot/scene.h"
#include "app/render/window_texts.h"
#include "core/text/tr.h"

#include <cmath>
#include <map>

namespace wmlab {
namespace {

/// If more boxes than this are visible, only the selected one and the next to fire have labels.
constexpr std::size_t kMostNamedBoxes = 10;
/// Fewer windows than this are drawn one by one, however thin.
constexpr std::size_t kFewWindows = 36;
constexpr std::size_t kWindowsReadPerBlock = 300;
constexpr std::size_t kFewEvents = 2500;

class WindowsPainter {
public:
    explicit WindowsPainter(const Scene& scene)
        : m_scene(scene), m_run(scene.run), m_axes(scene.axes), m_theme(scene.theme), m_stage(scene.run.stage()),
          m_isProcessingTime(scene.run.settings().time == TimeCharacteristic::Processing),
          m_line(scene.theme.lineHeight()), m_texts(scene.run), m_selected(windowOf(scene.run, scene.selection)) {}

    void draw() {
        const TimeWindow times = m_isProcessingTime ? TimeWindow{kMinWatermark, kMaxWatermark} : m_axes.visibleTimes();
        // In the Lag view each window slants through the whole height, and among dense events a few are enough.
        const bool slanted = m_axes.isLag && !m_isProcessingTime;
        const std::size_t mostSlanted = m_run.input().size() > kFewEvents ? 10 : 40;
        const std::size_t most = slanted ? mostSlanted : 200;
        const auto boxes = windowsAreTooSmall() ? std::nullopt
                                                : boxesFor(m_run, {m_axes.firstAt(), m_axes.lastAt(), m_scene.playhead,
                                                                   times.start, times.end, m_scene.key, most});
        if (!boxes) {
            drawBlocks(times);
            return;
        }
        m_crowded = boxes->size() > kMostNamedBoxes;
        m_nextToFire = nextToFire(*boxes);
        // Overlapping fills add up, so each is fainter the more of them can overlap.
        const double depth = gridOf(m_stage) ? static_cast<double>(gridOf(m_stage)->depth()) : 1;
        if (depth <= 8 && (gridOf(m_stage) || boxes->size() <= kFewWindows))
            m_fill = (m_axes.isLag ? 0.08 : 0.13) / std::sqrt(depth);
        for (const WindowBox& box : *boxes) {
            if (setsTimers(m_stage))
                drawTimer(box);
            else
                drawBox(box);
        }
        drawExtraFirings(*boxes);
    }

private:
    bool windowsAreTooSmall() const {
        const bool isMeasuredHorizontally = m_axes.isLag || m_isProcessingTime;
        const double pixelsPerMilli = isMeasuredHorizontally ? m_axes.area.width() / m_axes.horizontal.span()
                                                             : m_axes.area.height() / m_axes.vertical.span();
        return gridOf(m_stage) && m_run.history().windows.size() > kFewWindows &&
               static_cast<double>(lengthOf(m_stage)) * pixelsPerMilli < 3;
    }

    bool windowsOverlap() const { return gridOf(m_stage) && gridOf(m_stage)->depth() > 1; }

    bool isSelected(const WindowBox& box) const { return m_selected && boxIdOf(m_run, *m_selected) == box.id; }

    /// The window that the watermark will reach next.
    static const WindowBox* nextToFire(const std::vector<WindowBox>& boxes) {
        const WindowBox* next = nullptr;
        for (const WindowBox& box : boxes) {
            if (!box.hasFired() && !box.isGone() && (next == nullptr || box.bounds.end < next->bounds.end))
                next = &box;
        }
        return next;
    }

    bool standsOut(const WindowBox& box) const { return !m_crowded || &box == m_nextToFire || isSelected(box); }

    /// The edge of a window at one moment. A processing-time window spans every event time.
    QLineF edge(TimeWindow bounds, Millis at) const {
        if (m_isProcessingTime)
            return {m_axes.x(at), m_axes.area.bottom(), m_axes.x(at), m_axes.area.top()};
        return {m_axes.point(at, bounds.start), m_axes.point(at, bounds.end)};
    }

    /// Draws the window from one processing time to another. Returns the rectangle around its visible part.
    QRectF drawSpan(const WindowBox& box, Millis from, Millis to, const QBrush& fill, const QColor& outline) const {
        from = std::max(from, m_axes.firstAt());
        to = std::min(to, m_scene.lastShown());
        if (from > to)
            return {};
        const QLineF left = edge(box.bounds, from);
        const QLineF right = edge(box.bounds, to);
        const QPolygonF span = m_axes.clipped(QPolygonF({left.p1(), left.p2(), right.p2(), right.p1()}));
        if (fill.color().alpha() > 0) {
            m_scene.painter.setRenderHint(QPainter::Antialiasing, false);
            m_scene.painter.setPen(Qt::NoPen);
            m_scene.painter.setBrush(fill);
            m_scene.painter.drawPolygon(span);
        }
        const bool selected = isSelected(box);
        const double backgroundAlpha = windowsOverlap() ? 0.12 : 0.25;
        const QColor pale = withAlpha(outline, standsOut(box) ? 0.45 : backgroundAlpha);
        for (const QLineF& side : {left, QLineF(left.p1(), right.p1()), QLineF(left.p2(), right.p2())})
            m_scene.drawLine(side, selected ? m_theme.accent : pale, selected ? 2.5 * m_theme.scale : 1, box.absorbed);
        m_scene.hits.addArea(span, box.item());
        return span.boundingRect() & m_axes.area;
    }

    void drawBox(const WindowBox& box) {
        const bool fired = box.hasFired();
        QColor colour = fired ? m_theme.fired : m_theme.open;
        // Sessions of different keys overlap, and only their colours tell them apart.
        if (mergesWindows(m_stage) && m_stage.keyed && m_scene.colouring.by() == ColourBy::Key)
            colour = m_theme.partition(m_scene.colouring.ofKey(box.windows.front().key));
        const Millis from = m_isProcessingTime
                                ? std::max(box.bounds.start - m_run.settings().transit, m_run.settings().start)
                                : box.openedAt;
        const QRectF body = drawSpan(box, from, std::min(box.firedAt, box.goneAt),
                                     withAlpha(colour, box.absorbed && !fired ? 0 : m_fill), colour);
        QRectF lateness;
        if (fired && box.goneAt > box.firedAt) {
            lateness = drawSpan(box, box.firedAt, box.goneAt, QBrush(withAlpha(colour, 0.3), Qt::BDiagPattern), colour);
            m_scene.labels.notePattern(lateness);
        }
        if (standsOut(box) && (fired || !box.absorbed)) {
            QRectF room = box.firedAt == box.openedAt && !lateness.isNull() ? lateness : body;
            // A slanted window fills the top of its rectangle only on the right.
            if (m_axes.isLag && !m_isProcessingTime && !room.isNull())
                room.setTop(std::clamp(m_axes.y(std::max(from, m_axes.firstAt()), box.bounds.start), room.top(),
                                       room.bottom()));
            labelBox(box, room, colour);
        }
        const Millis end = fired ? box.firedAt : box.goneAt;
        if ((box.absorbed && !fired) || end < m_axes.firstAt() || end > m_axes.lastAt())
            return;
        // Only a firing has a heavy edge.
        const QLineF side = edge(box.bounds, end);
        const double heavy = (standsOut(box) ? 3 : 1.5) * m_theme.scale;
        m_scene.drawLine(side, withAlpha(colour, standsOut(box) || !windowsOverlap() ? 1 : 0.4), fired ? heavy : 1);
        // Sliding windows fire along the same edges, so their counts go with their names.
        if (standsOut(box) && !windowsOverlap())
            labelEdge(side, m_texts.state(box), colour, fired);
    }

    void labelEdge(const QLineF& side, const QStringList& texts, const QColor& colour, bool bold) {
        const QRectF span = QRectF(side.p1(), side.p2()).normalized();
        const double lines = static_cast<double>(texts.front().count(u'\n')) + 1.2;
        const double missingHeight = std::max(0.0, lines * m_line - span.height());
        // If the box is too low for the text, the text extends below it, where no later window is.
        const QRectF right = span.adjusted(3, -std::min(missingHeight, 0.3 * m_line), 12 * m_line, missingHeight);
        const QRectF left = span.adjusted(-12 * m_line, 0, -3, 0);
        std::vector<LabelPlacer::Region> regions{{left, Qt::AlignRight | Qt::AlignBottom, 2 * m_line}};
        if (!m_isProcessingTime)
            regions.insert(regions.begin(), {right, missingHeight > 0 ? Qt::AlignTop : Qt::AlignBottom, m_line});
        m_scene.labels.add({texts, regions, colour, bold, LabelPlacer::Rank::Firing});
    }

    void labelBox(const WindowBox& box, const QRectF& body, const QColor& colour) const {
        const QString bare = m_scene.text.window(box.bounds);
        const bool isOver = box.hasFired() || box.isGone();
        // The text of a firing already has the key.
        const QString name = box.keys == 1 && m_texts.namesKeys() && !box.hasFired()
                                 ? keyText(m_run.keys().name(box.windows.front().key)) + u' ' + bare
                                 : bare;
        QStringList texts;
        for (const QString& state : !isOver || windowsOverlap() ? m_texts.state(box) : QStringList()) {
            if (!state.contains(u'\n'))
                texts << name + "  " + state;
            texts << name + u'\n' + state;
        }
        texts << name << bare;
        texts.removeDuplicates();
        // A box too narrow for its name has it on its left, where earlier windows are not.
        const QRectF beside(body.left() - 16 * m_line, body.top() - std::max(0.0, m_line - body.height()) / 2,
                            16 * m_line - 2, std::max(body.height(), m_line));
        std::vector<LabelPlacer::Region> regions{{body.adjusted(2, 2, -2, -1)}};
        if (!m_axes.isLag && !m_isProcessingTime && !body.isNull())
            regions.push_back({beside, Qt::AlignRight});
        m_scene.labels.add({texts, regions, colour, false});
    }

    /// An early firing is a dashed edge inside its box. One that a late event causes has that event's diamond.
    void drawExtraFirings(const std::vector<WindowBox>& boxes) {
        const ExtraFirings firings = extraFirings(m_run, m_axes.firstAt(), m_scene.lastShown(), m_scene.key);
        // The firings of one box that are within 3 pixels of each other are drawn as one.
        std::map<std::tuple<const WindowBox*, bool, int>, std::vector<std::size_t>> groups;
        for (const std::size_t index : firings.results) {
            const Result& result = m_run.history().results[index];
            const Window& window = m_run.history().windows[result.window];
            const auto box = std::ranges::lower_bound(boxes, boxIdOf(m_run, result.window), {}, &WindowBox::id);
            if (box != boxes.end() && box->id == boxIdOf(m_run, result.window) &&
                (window.firstFiring != index || result.at != box->firedAt))
                groups[{&*box, result.early, static_cast<int>(m_axes.x(result.at) / 3)}].push_back(index);
        }
        const bool labelled = !m_crowded && firings.areAll && groups.size() <= kFewWindows;
        for (const auto& [place, results] : groups) {
            const Result& result = m_run.history().results[results.front()];
            if (result.early) {
                const QLineF side = edge(std::get<0>(place)->bounds, result.at);
                m_scene.drawLine(side, m_theme.fired, labelled ? 2 * m_theme.scale : 1, true);
                m_scene.hits.addArea(QRectF(side.p1(), side.p2()).normalized().adjusted(-4, 0, 4, 0),
                                     {Item::Kind::Result, results.front()});
                if (labelled)
                    labelEdge(side, m_texts.extra(results), m_theme.fired, true);
            } else if (const QPointF event = m_axes.point(result.at, m_run.timestampOf(result.records - 1));
                       labelled && m_axes.area.contains(event)) {
                m_scene.labels.add(
                    {m_texts.extra(results),
                     {{QRectF(event.x(), event.y() - 0.6 * m_line, 14 * m_line, 3.4 * m_line), Qt::AlignTop, m_line}},
                     m_theme.fired,
                     true,
                     LabelPlacer::Rank::Firing});
            }
        }
    }

    /// A dashed line from the event that set it, and a flag where it ran or at the playhead.
    void drawTimer(const WindowBox& box) const {
        const bool ran = box.hasFired();
        const QColor unselected = ran ? m_theme.fired : m_theme.open;
        const QColor colour = isSelected(box) ? m_theme.accent : unselected;
        const Millis timestamp = m_run.timestampOf(m_run.history().windows[box.item().index].firstRecord);
        const Millis time = m_isProcessingTime ? timestamp : box.bounds.start;
        const Millis to = std::min({box.firedAt, box.goneAt, m_scene.lastShown()});
        const QPointF foot = m_axes.point(to, time);
        const QPointF set = m_axes.point(std::max(box.openedAt, m_axes.firstAt()), time);
        m_scene.drawLine({set, foot}, withAlpha(colour, 0.7), m_theme.scale, true);
        if (standsOut(box) && box.openedAt >= m_axes.firstAt())
            m_scene.drawLine({m_axes.point(box.openedAt, timestamp), set}, withAlpha(colour, 0.35), m_theme.scale,
                             true);
        if (!m_axes.area.contains(foot))
            return;
        const double size = 15 * m_theme.scale;
        const QPointF top = foot - QPointF(0, size);
        const double side = ran ? 0.7 * size : -0.7 * size;
        m_scene.drawLine({foot, top}, colour, 1.5 * m_theme.scale);
        m_scene.painter.setRenderHint(QPainter::Antialiasing);
        m_scene.painter.setPen(QPen(colour, m_theme.scale));
        m_scene.painter.setBrush(ran ? colour : m_theme.background);
        const QPolygonF flag({top, top + QPointF(side, 0.28 * size), top + QPointF(0, 0.56 * size)});
        m_scene.painter.drawPolygon(flag);
        m_scene.labels.avoid(flag.boundingRect());
        m_scene.hits.addSpot(flag.boundingRect().center(), box.item());
        const QString due = m_scene.text.time(box.bounds.start);
        const QRectF right(foot.x(), foot.y() - 1.2 * m_line, 10 * m_line, 2.4 * m_line);
        if (standsOut(box))
            m_scene.labels.add({{(ran ? Tr::tr("timer %1 fired") : Tr::tr("timer %1")).arg(due), due},
                                {{right.adjusted(0, 0, 0, -m_line), Qt::AlignTop, 1.5 * m_line},
                                 {right.adjusted(0, 0, 0, -m_line).translated(-right.width(), 0),
                                  Qt::AlignRight | Qt::AlignBottom, 1.5 * m_line},
                                 {right, Qt::AlignTop, 1.5 * m_line}},
                                colour,
                                ran});
    }

    std::size_t openedBy(Millis at) const { return m_run.windowsUpTo(std::min(at, m_scene.playhead)); }

    /// For windows that are too small to tell apart. Those that opened in one stretch of the plot are one block with a
    /// count.
    void drawBlocks(TimeWindow times) const {
        const QRectF& area = m_axes.area;
        const double stretch = area.width() / std::max(1.0, std::floor(area.width() / (8 * m_line)));
        for (int place = 0; place * stretch < area.width() - 1; ++place) {
            const double left = area.left() + place * stretch;
            drawBlock(openedBy(m_axes.atX(left) - 1), openedBy(m_axes.atX(left + stretch) - 1), times);
        }
    }

    void drawBlock(std::size_t first, std::size_t last, TimeWindow times) const {
        const std::size_t stride = (last - first) / kWindowsReadPerBlock + 1;
        TimeWindow extent{kMaxWatermark, kMinWatermark};
        std::size_t seen = 0;
        std::size_t fired = 0;
        for (std::size_t index = first; index < last; index += stride) {
            const Window& window = m_run.history().windows[index];
            if (window.end < times.start || window.start > times.end)
                continue;
            extent = {std::min(extent.start, window.start), std::max(extent.end, window.end)};
            ++seen;
            // A session that was merged fires as part of another.
            const Millis firedAt = window.mergedInto == kNone ? m_run.firedAt(window) : m_run.goneAt(window);
            if (firedAt <= m_scene.playhead)
                ++fired;
        }
        if (seen == 0)
            return;
        const QRectF& area = m_axes.area;
        const bool asStrip = m_axes.isLag || m_isProcessingTime;
        const QRectF block = QRectF(QPointF(m_axes.x(m_run.openedAt(first)),
                                            asStrip ? area.bottom() - 1.5 * m_line : m_axes.yOfValue(extent.end)),
                                    QPointF(m_axes.x(m_run.openedAt(last - 1)) + 2,
                                            asStrip ? area.bottom() : m_axes.yOfValue(extent.start) + 2)) &
                             area;
        const QColor colour = 2 * fired >= seen ? m_theme.fired : m_theme.open;
        m_scene.painter.fillRect(block, withAlpha(colour, 0.14));
        const QString count = countText(last - first);
        const QString plural = setsTimers(m_stage) ? Tr::tr("%1 timers") : Tr::tr("%1 windows");
        const QString text = last - first == 1 ? count : plural.arg(count);
        // The count is of all keys.
        if (!m_scene.key || !m_stage.keyed)
            m_scene.labels.add(
                {{text, count}, {{block}, {block.adjusted(0, -1.3 * m_line, 0, 0), Qt::AlignTop}}, colour, false});
    }

    const Scene& m_scene;
    const Run& m_run;
    const PlotAxes& m_axes;
    const Theme& m_theme;
    const Stage& m_stage;
    bool m_isProcessingTime;
    double m_line;
    WindowTexts m_texts;
    std::optional<std::size_t> m_selected;
    bool m_crowded = false;
    const WindowBox* m_nextToFire = nullptr;
    /// The opacity of a box.
    double m_fill = 0;
};

} // namespace

void drawWindows(const Scene& scene) {
    // On a logarithmic scale the edges of windows would be curves, and such a plot is not about single windows.
    if (scene.axes.isLogarithmic)
        return;
    if (isJoin(scene.run.stage()))
        drawJoin(scene);
    else
        WindowsPainter(scene).draw();
}

} // namespace wmlab
