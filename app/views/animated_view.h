#pragma once

#include "app/views/view.h"
#include "core/engine/history_cursor.h"

#include <QElapsedTimer>
#include <QTimer>

namespace wmlab {

/// A picture of one moment that moves: what the playhead has just passed stays in flight for half a second.
/// This widget is the only part of a view that reads the wall clock.
class AnimatedView : public PaintedView {
    Q_OBJECT

public:
    explicit AnimatedView(Document& document);

protected:
    std::vector<Flight> flights() const override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void follow();

    std::shared_ptr<const Run> m_run;
    HistoryCursor m_cursor;
    /// With the time at which each took off.
    std::vector<std::pair<Item, qint64>> m_flights;
    QElapsedTimer m_clock;
    QTimer m_frames;
};

} // namespace wmlab
