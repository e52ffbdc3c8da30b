#pragma once

#include "app/render/time_plot/fit.h"
#include "app/render/time_plot/frame.h"

namespace wmlab {

/// Owns zoom and pan. Each axis fits itself until the user takes hold of it; the vertical one follows what is in sight.
class Viewport {
public:
    explicit Viewport(bool lag) { m_frame.lag = lag; }

    /// Brings the axes that fit themselves up to date.
    void update(const Run& run, bool isLive, Millis playhead);
    void setArea(const QRectF& area) { m_frame.area = area; }
    const Frame& frame() const { return m_frame; }
    const Fit& fit() const { return m_fit; }

    void reset();
    /// A factor below 1 zooms in, around that point.
    void zoomAcross(double factor, double x);
    void zoomUp(double factor, double y);
    /// Moves the picture by that many pixels.
    void panAcross(double pixels);
    void panUp(double pixels);
    bool isHeldUp() const { return m_heldUp; }
    /// Pans to a time that is out of sight.
    void bringIntoSight(Millis at);
    /// While an event is dragged, nothing moves under the mouse.
    void setFrozen(bool frozen) { m_frozen = frozen; }
    /// What is in sight now stays so, and fitting only adds to it. It lasts until reset() or letGo().
    void keepSight() { m_kept = m_frame; }
    void letGo() { m_kept.reset(); }

private:
    void updateAcross(const Run& run, bool isLive, Millis playhead);

    Frame m_frame;
    Fit m_fit{};
    std::optional<Frame> m_kept;
    bool m_frozen = false;
    bool m_heldAcross = false;
    bool m_heldUp = false;
    /// On a live stream, zooming sets how much is shown, and only panning stops the view from following.
    bool m_panned = false;
};

} // namespace wmlab
