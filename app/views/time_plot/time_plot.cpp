#include "app/views/time_plot/time_plot.h"

#include "app/render/marks.h"
#include "app/widgets/user_text.h"
#include "core/text/time_text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace wmlab {
namespace {

constexpr double kReach = 9;
constexpr double kZoomPerNotch = 0.8;
/// A drag must move this far up or down before the vertical axis stops following the data.
constexpr double kVerticalSlack = 14;

} // namespace

TimePlot::TimePlot(Document& document, bool lag)
    : PaintedView(document), m_painter(lag), m_editor(document, m_painter) {
    connect(&document, &Document::opened, this, &TimePlot::fit);
    connect(&document, &Document::liveChanged, this, &TimePlot::fit);
    connect(&document, &Document::revealRequested, this, &TimePlot::revealSelection);
    connect(&document, &Document::playheadChanged, this, [this] {
        if (m_drag != Drag::Scrub)
            m_viewport.bringIntoSight(this->document().playhead());
    });
}

void TimePlot::fit() {
    endDrag(true);
    m_viewport.reset();
    update();
}

void TimePlot::revealSelection() {
    if (document().selection())
        m_viewport.bringIntoSight(document().run()->timeOf(document().selection()));
    update();
}

void TimePlot::paint(QPainter& painter, const ViewState& state, const ViewMoment& moment, HitMap& hits) {
    m_painter.paint(painter, *document().run(), state, moment, hits, m_editor.ghost());
    if (m_drag == Drag::Measure)
        drawMeasure(painter, state.theme);
}

void TimePlot::drawMeasure(QPainter& painter, const Theme& theme) const {
    const QRectF span = QRectF(m_pressedAt, m_draggedTo).normalized();
    painter.fillRect(span.adjusted(0, 0, 1, 1), withAlpha(theme.accent, 0.2));
    const auto length = [](double offset) { return durationText(TimeAxis{}.timeAt(std::abs(offset) + 0.5)); };
    const auto valueAt = [this](double y) { return frame().valueAtOffset(frame().offsetAtY(y) + 0.5); };
    const QString text = tr("across %1\nup %2")
                             .arg(length(frame().offsetAtX(span.right()) - frame().offsetAtX(span.left())),
                                  durationText(saturatedDifference(valueAt(span.top()), valueAt(span.bottom()))));
    const QSizeF size = tagSize(theme, text);
    const QPointF corner(std::max(0.0, std::min(m_draggedTo.x() + 12, width() - size.width())),
                         std::max(0.0, std::min(m_draggedTo.y() + 12, height() - size.height())));
    drawTag(painter, theme, {corner, size}, text);
}

Item TimePlot::itemAt(QPointF point) const {
    return hits().at(point, kReach * Theme::of(*this).scale);
}

bool TimePlot::isOnPlayhead(QPointF point) const {
    const QRectF& area = frame().area;
    const bool nearLine =
        std::abs(point.x() - frame().x(document().playhead())) <= (point.y() < area.top() ? 2 * kReach : 3);
    const bool isBelow = point.y() > area.bottom() && point.x() >= area.left();
    return itemAt(point).kind != Item::Kind::Record && !m_editor.markAt(point) &&
           (isBelow || (nearLine && !hits().at(point, kReach / 2)));
}

void TimePlot::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    endDrag(true);
    if (m_painter.bandRect().contains(event->position())) {
        m_painter.toggleLanes();
        return;
    }
    m_pressedAt = m_draggedTo = event->position();
    m_drag = event->modifiers().testFlag(Qt::ShiftModifier)                  ? Drag::Measure
             : isOnPlayhead(m_pressedAt) && !m_editor.arrivalAt(m_pressedAt) ? Drag::Scrub
                                                                             : Drag::Undecided;
    if (m_drag == Drag::Scrub && m_pressedAt.y() > frame().area.bottom())
        document().setPlayhead(frame().atX(m_pressedAt.x()));
}

void TimePlot::decideDrag(QPointF point) {
    const QPointF moved = point - m_pressedAt;
    if (moved.manhattanLength() < QApplication::startDragDistance() / 2.0)
        return;
    Item held = itemAt(m_pressedAt);
    if (const std::optional<RestartMark> mark = m_editor.markAt(m_pressedAt); mark && held.kind != Item::Kind::Record) {
        m_mark = *mark;
        m_drag = Drag::Mark;
        document().endGesture();
        m_viewport.setFrozen(true);
        return;
    }
    // On a lane, a drag across moves the playhead, and one up or down takes the arrival to another lane.
    const std::optional<std::size_t> arrival = m_editor.arrivalAt(m_pressedAt);
    if (arrival)
        held = std::abs(moved.y()) > std::abs(moved.x()) ? Item{Item::Kind::Record, *arrival} : Item{};
    m_drag = m_editor.mayDrag(held) ? Drag::Record : arrival ? Drag::Scrub : Drag::Pan;
    if (m_drag == Drag::Record)
        m_editor.beginDrag(held.index, m_pressedAt);
    setCursor(m_drag == Drag::Pan ? Qt::ClosedHandCursor : m_drag == Drag::Scrub ? Qt::SplitHCursor : Qt::ArrowCursor);
    QToolTip::hideText();
}

void TimePlot::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (m_drag == Drag::Undecided)
        decideDrag(point);
    switch (m_drag) {
    case Drag::None: hover(*event); return;
    case Drag::Undecided: return;
    case Drag::Measure: break;
    case Drag::Scrub: document().setPlayhead(frame().atX(point.x())); break;
    case Drag::Record: m_editor.dragTo(point); break;
    case Drag::Mark: m_editor.dragMarkTo(m_mark, point.x()); break;
    case Drag::Pan:
        m_viewport.panAcross(point.x() - m_draggedTo.x());
        if (m_viewport.isHeldUp() || std::abs(point.y() - m_pressedAt.y()) > kVerticalSlack)
            m_viewport.panUp(point.y() - m_draggedTo.y());
        break;
    }
    m_draggedTo = point;
    update();
}

void TimePlot::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    if (m_drag == Drag::Undecided && isOnPlayhead(m_pressedAt))
        document().setPlayhead(frame().atX(m_pressedAt.x()));
    else if (m_drag == Drag::Undecided)
        document().select(itemAt(event->position()));
    endDrag(true);
}

void TimePlot::endDrag(bool kept) {
    if (m_drag == Drag::Mark) {
        document().endGesture();
        m_viewport.setFrozen(false);
    }
    if (std::exchange(m_drag, Drag::None) == Drag::Record)
        m_editor.endDrag(kept);
    unsetCursor();
    update();
}

void TimePlot::hideEvent(QHideEvent* /*event*/) {
    endDrag(true);
}

void TimePlot::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    const QRectF& area = frame().area;
    if (event->button() != Qt::LeftButton)
        return;
    if (const Item item = itemAt(point); item.kind == Item::Kind::Record) {
        document().select(item);
        emit editRequested();
    } else if (point.x() < area.left() || point.y() < area.top() || point.y() > area.bottom()) {
        fit();
    } else {
        m_editor.add(m_editor.spotAt(point, {}));
    }
}

void TimePlot::contextMenuEvent(QContextMenuEvent* event) {
    endDrag(false);
    if (event->reason() == QContextMenuEvent::Keyboard) {
        openMenuByKey();
        return;
    }
    const std::optional<std::size_t> arrival = m_editor.arrivalAt(event->pos());
    const Item item = arrival ? Item{Item::Kind::Record, *arrival} : itemAt(event->pos());
    document().select(item);
    emit menuRequested(m_editor.spotAt(event->pos(), item), event->globalPos());
}

void TimePlot::openMenuByKey() {
    const QPointF place = hits().placeOf(document().selection()).value_or(frame().area.center());
    emit menuRequested(m_editor.spotAtPlayhead(), mapToGlobal(place.toPoint()));
}

void TimePlot::hover(const QMouseEvent& event) {
    const QPointF point = event.position();
    const Run& run = *document().run();
    setCursor(m_painter.bandRect().contains(point) ? Qt::PointingHandCursor
              : isOnPlayhead(point)                ? Qt::SplitHCursor
              : m_editor.mayDrag(itemAt(point))    ? Qt::SizeAllCursor
              : m_editor.markAt(point)             ? Qt::SizeHorCursor
                                                   : Qt::ArrowCursor);
    for (std::size_t index = 0; index < m_painter.lanes().size(); ++index) {
        const Millis at = frame().atX(point.x());
        const std::vector<Lane> lanes = laneRect(index).contains(point) ? lanesOf(run) : std::vector<Lane>();
        if (at > document().playhead() ||
            std::find(lanes.begin(), lanes.end(), m_painter.lanes()[index]) == lanes.end())
            continue;
        const TimeText text(run.scenario());
        const LaneState state = laneStateAt(run, m_painter.lanes()[index], at);
        QStringList lines{tr("%1 at %2").arg(laneName(run, m_painter.lanes()[index]), text.fullTime(at)),
                          tr("its watermark: %1").arg(text.fullTime(state.watermark))};
        if (const std::size_t waiting = waitingAt(run, m_painter.lanes()[index], at); waiting > 0)
            lines << tr("waiting to be read: %1").arg(countText(waiting));
        if (state.paused)
            lines << tr("paused by alignment");
        if (state.phase >= SourcePhase::NotDiscovered)
            lines << tr("no reader has it, so it does not count");
        else if (state.idle || state.holds)
            lines << (state.idle ? tr("idle, so it does not count") : tr("it holds the operator's watermark"));
        QToolTip::showText(event.globalPosition().toPoint(), plainTip(lines.join(u'\n')), this);
        return;
    }
    showDetails(itemAt(point), event.globalPosition().toPoint());
}

void TimePlot::wheelEvent(QWheelEvent* event) {
    const double factor = std::pow(kZoomPerNotch, event->angleDelta().y() / 120.0);
    const bool upOnly = event->modifiers().testFlag(Qt::ControlModifier) || event->position().x() < frame().area.left();
    if (event->angleDelta().x() != 0)
        m_viewport.panAcross(event->angleDelta().x() / 2.0);
    if (upOnly || (m_viewport.isHeldUp() && !frame().lag))
        m_viewport.zoomUp(factor, event->position().y());
    if (!upOnly)
        m_viewport.zoomAcross(factor, event->position().x());
    update();
}

void TimePlot::keyPressEvent(QKeyEvent* event) {
    const QRectF& area = frame().area;
    const bool shift = event->modifiers().testFlag(Qt::ShiftModifier);
    const int key = event->key();
    const double around = std::clamp(frame().x(document().playhead()), area.left(), area.right());
    if (m_drag == Drag::Record) {
        if (key == Qt::Key_Escape)
            endDrag(false);
        return;
    }
    if (m_editor.takeKey(*event))
        return;
    if (shift && key == Qt::Key_F10)
        openMenuByKey();
    else if (key == Qt::Key_P && event->modifiers() == Qt::NoModifier)
        m_painter.toggleLanes();
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        m_viewport.zoomAcross(key == Qt::Key_Minus ? 1.5 : 1 / 1.5, around);
    else if (shift && (key == Qt::Key_Left || key == Qt::Key_Right))
        m_viewport.panAcross(area.width() / (key == Qt::Key_Left ? 8 : -8));
    else if (shift && (key == Qt::Key_Up || key == Qt::Key_Down))
        m_viewport.panUp(area.height() / (key == Qt::Key_Up ? 8 : -8));
    else if (key == Qt::Key_Escape && document().selection())
        document().select({});
    else
        event->ignore();
    update();
}

} // namespace wmlab
