#include "app/render/number_line/number_line_scene.h"
#include "app/render/window_texts.h"
#include "core/query/naming.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QPainter>

#include <map>

namespace wmlab {
namespace {

constexpr std::size_t kMostBuckets = 120;

class BucketsPainter : private NumberLineScene {
public:
    BucketsPainter(const NumberLineScene& scene, double axisY, const std::vector<KeyId>& rows)
        : NumberLineScene(scene), m_text(run.scenario()), m_axisY(axisY), m_rows(rows) {}

    void draw(const QRectF& room, const TimeAxis& axis) {
        const auto boxes = boxesFor(run, {run.settings().start, playhead, playhead, axis.timeAt(axis.lower),
                                          axis.timeAt(axis.upper), state.key, kMostBuckets});
        if (!boxes) {
            labels.add(
                {{Tr::tr("Too many windows to draw. Choose one key, or see the Timeline.")}, {{room}}, theme.muted});
            return;
        }
        readExtraFirings(*boxes);
        if (m_rows.empty()) {
            drawShelves(*boxes, room, fullest(*boxes));
            return;
        }
        std::vector<std::vector<WindowBox>> rows(m_rows.size());
        std::size_t most = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (const WindowBox& box : *boxes) {
                if (const auto own = std::ranges::find(box.windows, m_rows[row], &KeyedWindow::key);
                    own != box.windows.end())
                    rows[row].push_back(box.of(*own));
            }
            most = std::max(most, fullest(rows[row]));
        }
        const double height = room.height() / static_cast<double>(rows.size());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const QRectF strip(room.left(), room.top() + static_cast<double>(row) * height, room.width(), height);
            drawShelves(rows[row], strip, most);
            drawRowName(m_rows[row], strip);
        }
    }

private:
    void drawRowName(KeyId key, const QRectF& strip) {
        const QRectF nameBox(0, strip.top() + 1, strip.left() - 2, strip.height());
        painter.fillRect(nameBox, theme.panel);
        labels.avoid(nameBox);
        drawText(
            painter, theme.bold, colouring.by() == ColourBy::Key ? theme.partition(colouring.ofKey(key)) : theme.ink,
            nameBox, Qt::AlignCenter,
            QFontMetricsF(theme.bold).elidedText(keyText(run.keys().name(key)), Qt::ElideMiddle, nameBox.width() - 4));
        painter.setPen(theme.grid);
        painter.drawLine(QLineF(0, strip.bottom() + 1, state.size.width(), strip.bottom() + 1));
    }

    /// The count that fills a bucket.
    static std::size_t fullest(const std::vector<WindowBox>& boxes) {
        std::size_t most = 4;
        for (const WindowBox& box : boxes)
            most = std::max(most, box.absorbed ? 0 : box.fill.value_or(0));
        return most;
    }

    WindowTexts texts() const { return WindowTexts(run, !m_rows.empty()); }

    /// Windows that overlap are stacked. Each level of the stack is a shelf.
    void drawShelves(const std::vector<WindowBox>& boxes, const QRectF& room, std::size_t most) {
        std::vector<double> shelfEnds;
        std::vector<std::pair<const WindowBox*, std::size_t>> shelved;
        for (const WindowBox& box : boxes) {
            if (box.absorbed)
                continue;
            const auto shelf =
                static_cast<std::size_t>(std::find_if(shelfEnds.begin(), shelfEnds.end(),
                                                      [&](double end) { return end <= x(box.bounds.start); }) -
                                         shelfEnds.begin());
            shelfEnds.resize(std::max(shelfEnds.size(), shelf + 1));
            shelfEnds[shelf] = x(box.bounds.end) + (setsTimers(run.stage()) ? 4 * m_line : 0);
            shelved.emplace_back(&box, shelf);
        }
        const double height =
            std::min(room.height() / static_cast<double>(std::max<std::size_t>(shelfEnds.size(), 1)), 12 * m_line);
        for (const auto& [box, shelf] : shelved) {
            const double bottom = room.bottom() - static_cast<double>(shelf) * height;
            const QRectF rect(QPointF(x(box->bounds.start), bottom - 0.92 * height),
                              QPointF(x(box->bounds.end), bottom));
            if (setsTimers(run.stage()))
                drawTimer(*box, rect);
            else
                drawBucket(*box, rect.adjusted(2, 0, -2, 0), 0.95 * rect.height() / static_cast<double>(most));
        }
    }

    QColor colourOf(const WindowBox& box) const {
        const Item selected = state.selection;
        if (selected.kind == Item::Kind::Window &&
            (m_rows.empty() ? boxIdOf(run, selected.index) == box.id : selected == box.item()))
            return theme.accent;
        return box.hasFired() ? theme.fired : theme.open;
    }

    void readExtraFirings(const std::vector<WindowBox>& boxes) {
        if (boxes.empty())
            return;
        const ExtraFirings firings =
            extraFirings(run, std::ranges::min(boxes, {}, &WindowBox::openedAt).openedAt, playhead, state.key);
        m_hasAllFirings = firings.areAll;
        for (const std::size_t index : firings.results)
            m_extraFirings[run.history().results[index].window].push_back(index);
    }

    /// A dashed line at each level where it fired early. Returns the texts for its newest early or repeated firing.
    QStringList drawExtraFirings(const WindowBox& box, const QRectF& rect, double perEvent) {
        std::vector<std::size_t> results;
        for (const KeyedWindow& window : box.windows) {
            if (const auto found = m_extraFirings.find(window.index); found != m_extraFirings.end())
                results.insert(results.end(), found->second.begin(), found->second.end());
        }
        if (results.empty())
            return {};
        // Keys that share a bucket have no level of their own, and a sample may lack the newest.
        if (box.keys > 1 || !m_hasAllFirings)
            return {run.history().results[results.front()].early ? Tr::tr("fired early") : Tr::tr("fired again")};
        double level = 0;
        painter.setPen(QPen(theme.fired, 2 * theme.scale, Qt::DotLine, Qt::FlatCap));
        for (const std::size_t index : results) {
            const Result& result = run.history().results[index];
            level = (triggerOf(run.stage()).purge ? level : 0) + result.count * perEvent;
            const double y = std::max(rect.top(), rect.bottom() - level);
            if (result.early) {
                painter.drawLine(QLineF(rect.left(), y, rect.right(), y));
                labels.notePattern(QRectF(rect.left(), y - 1, rect.width(), 2));
            }
        }
        const bool isNewest = !box.hasFired() || results.back() > run.history().windows[box.item().index].firstFiring;
        return isNewest ? texts().extra({&results.back(), 1}) : QStringList();
    }

    void drawBucket(const WindowBox& box, const QRectF& rect, double perEvent) {
        const QColor colour = colourOf(box);
        const double level = static_cast<double>(box.fill.value_or(0)) * perEvent;
        painter.fillRect(QRectF(rect.left(), rect.bottom() - level, rect.width(), level),
                         withAlpha(colour, box.isGone() ? 0.14 : 0.26));
        painter.setPen(QPen(colour, 2 * theme.scale, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({rect.topLeft(), rect.bottomLeft(), rect.bottomRight(), rect.topRight()}));
        hits.addArea(rect, box.item());
        const QStringList extra = drawExtraFirings(box, rect, perEvent);
        const QString bounds = m_text.window(box.bounds);
        const QStringList states = texts().state(box);
        QStringList wordings;
        for (qsizetype index = 0; index < std::min<qsizetype>(extra.size(), 2); ++index)
            wordings << QStringList{bounds, states[std::min(index, states.size() - 1)], extra[index]}.join(u'\n');
        for (const QString& each : states)
            wordings << bounds + u'\n' + each << bounds + "  " + each;
        labels.add({wordings + states, {{rect.adjusted(3, 0, -3, -3), Qt::AlignLeft | Qt::AlignBottom}}, colour, true});
    }

    void drawTimer(const WindowBox& box, const QRectF& rect) {
        const bool ran = box.hasFired();
        const QColor colour = colourOf(box);
        const QPointF top(rect.left(), std::max(rect.top(), rect.bottom() - 3 * m_line));
        const QPolygonF flag({top, top + QPointF(0.8, 0.3) * m_line, top + QPointF(0, 0.6) * m_line});
        setShapeStyle(painter, QPen(colour, 1.5 * theme.scale), ran ? colour : theme.background);
        painter.drawLine(QLineF(top, QPointF(top.x(), m_axisY)));
        painter.drawPolygon(flag);
        labels.avoid(flag.boundingRect());
        labels.avoid(QLineF(top, QPointF(top.x(), m_axisY)), 2);
        hits.addSpot(flag.boundingRect().center(), box.item());
        const QString time = m_text.time(box.bounds.start);
        labels.add({{time + u'\n' + (ran ? Tr::tr("fired") : Tr::tr("registered")), time},
                    {{QRectF(top, QSizeF(6 * m_line, 3 * m_line))}},
                    colour,
                    true});
    }

    TimeText m_text;
    double m_line = theme.lineHeight();
    double m_axisY;
    const std::vector<KeyId>& m_rows;
    /// The indexes of each window's early and repeated results.
    std::map<std::size_t, std::vector<std::size_t>> m_extraFirings;
    bool m_hasAllFirings = true;
};

} // namespace

void drawBuckets(const NumberLineScene& scene, const QRectF& room, const TimeAxis& axis, double axisY,
                 const std::vector<KeyId>& rows) {
    BucketsPainter(scene, axisY, rows).draw(room, axis);
}

} // namespace wmlab
