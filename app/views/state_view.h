#pragma once

#include "app/render/axes.h"
#include "app/views/view.h"

namespace wmlab {

/// The windows, timers and rows that each stage holds, over the time since the job started.
class StatePainter {
public:
    void paint(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment);
    /// As of the last picture, the time since the start at that place.
    Millis elapsedAt(double x) const;

private:
    PlotLayout layOut(const Run& run, const ViewState& state);
    double x(const Run& run, Millis at) const;
    double y(std::size_t held) const;
    QPolygonF curve(const Run& run, Millis end) const;

    Axes m_axes;
    QRectF m_area;
    double m_span = 1;
    double m_most = 1;
};

class StateView : public PaintedView {
public:
    using PaintedView::PaintedView;

protected:
    void paint(QPainter& painter, const ViewState& state, const ViewMoment& moment, HitMap& hits) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    StatePainter m_painter;
};

} // namespace wmlab
