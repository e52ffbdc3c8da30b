#pragma once

#include "app/document/edits/record_drag.h"
#include "app/render/time_plot/time_plot_painter.h"
#include "core/model/restarts.h"

class QKeyEvent;

namespace wmlab {

class Document;

/// What lies under a point of the plot.
struct PlotSpot {
    Item item;
    /// Set below the plot, on a lane.
    std::optional<Lane> lane;
    /// The times of an event that would be added there.
    Millis at = 0;
    Millis ts = 0;
    std::optional<RestartMark> mark;
};

/// Turns points and keys on the Timeline or the Lag view into edits of events.
class EventEditor : public QObject {
    Q_OBJECT

public:
    EventEditor(Document& document, TimePlotPainter& painter);

    std::optional<Lane> laneAt(QPointF point) const;
    PlotSpot spotAt(QPointF point, Item item) const;
    /// Where the playhead meets the selected event's time, or else the middle of the plot.
    PlotSpot spotAtPlayhead() const;
    /// The record whose arrival is marked there on a lane.
    std::optional<std::size_t> arrivalAt(QPointF point) const;

    /// The checkpoint or failure whose line runs through that point.
    std::optional<RestartMark> markAt(QPointF point) const;
    void dragMarkTo(const RestartMark& mark, double x);

    bool mayDrag(Item item) const;
    /// `grabbedAt` is where the mouse button was pressed.
    void beginDrag(std::size_t row, QPointF grabbedAt);
    void dragTo(QPointF point);
    /// If not `kept`, the record goes back.
    void endDrag(bool kept);
    std::optional<DraggedRecord> dragged() const;

    void add(const PlotSpot& spot);
    /// Returns whether it handled the key.
    bool takeKey(const QKeyEvent& key);

signals:
    void refused(const QString& why);

private:
    const PlotAxes& axes() const { return m_painter.axes(); }
    Millis timeAt(Millis at, double y) const;
    void selectNeighbour(bool later);
    void moveSelected(int key);
    void tryEdit(const std::function<void()>& edit);

    Document& m_document;
    TimePlotPainter& m_painter;
    std::unique_ptr<RecordDrag> m_drag;
    QPointF m_grabbedAt;
    bool m_editing = false;
};

} // namespace wmlab
