#pragma once

#include "app/render/flights.h"
#include "app/views/view.h"

#include <QElapsedTimer>
#include <QTimer>

namespace wmlab {

/// A view of the moment at the playhead. What the playhead has just passed is animated for half a second.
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
    Flights m_flights;
    QElapsedTimer m_clock;
    QTimer m_frames;
};

} // namespace wmlab
