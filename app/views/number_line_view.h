#pragma once

#include "app/render/number_line/number_line.h"
#include "app/views/animated_view.h"

namespace wmlab {

/// The Number line, whose watermark is a handle for the delay.
class NumberLineView : public AnimatedView {
    Q_OBJECT

public:
    using AnimatedView::AnimatedView;

    /// As of the last frame.
    const NumberLinePlaces& places() const { return m_places; }

protected:
    void paint(QPainter& painter, const ViewState& state, const ViewMoment& moment, HitMap& hits) override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Drag {
        double grabbedAt;
        Millis delay;
        /// The axis as it was when the drag began, so that the picture does not shift under the mouse.
        TimeAxis axis;
    };

    /// The delay of the stream in focus or else of the first that has one. Unset if no delay moves the watermark.
    std::optional<Millis> delay() const;
    void setDelay(Millis delay);
    Millis roundStep() const;
    bool isOnWatermark(QPointF point) const;
    void endDrag();

    NumberLinePlaces m_places;
    std::optional<Drag> m_drag;
};

} // namespace wmlab
