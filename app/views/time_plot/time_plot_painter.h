#pragma once

#include "app/views/axes.h"
#include "app/views/hit_map.h"
#include "app/views/time_plot/ghost.h"
#include "app/views/time_plot/legend.h"
#include "app/views/time_plot/viewport.h"
#include "app/views/view_state.h"
#include "core/query/naming.h"

namespace wmlab {

struct Scene;

/// The Timeline or, with `lag`, the Lag view. It lays the picture out; the painters in scene.h draw its parts.
class TimePlotPainter {
public:
    explicit TimePlotPainter(bool lag) : m_viewport(lag) {}

    void paint(QPainter& painter, const Run& run, const ViewState& state, const Moment& moment, HitMap& hits,
               const std::optional<Ghost>& ghost = {});

    /// The zoom and the pan, which are all that one picture hands on to the next.
    Viewport& viewport() { return m_viewport; }

    // As of the last picture.
    const Frame& frame() const { return m_viewport.frame(); }
    const std::vector<Lane>& lanes() const { return m_lanes; }
    QRectF laneRect(std::size_t lane) const;

private:
    PlotLayout layOut(const Run& run, const ViewState& state, const Colouring& colouring, Millis playhead);
    void chooseLanes(const Run& run, const ViewState& state, Millis playhead);
    QStringList notes(const Run& run, const ViewState& state) const;
    PlotAxis verticalAxis(const Run& run, const Theme& theme, int pixels) const;
    PlotAxis horizontalAxis(const Run& run, const Theme& theme) const;
    void drawPlayhead(const Scene& scene) const;

    Viewport m_viewport;
    Axes m_axes;
    Legend m_legend;
    std::vector<Lane> m_lanes;
    std::size_t m_hiddenLanes = 0;
    double m_laneHeight = 0;
};

} // namespace wmlab
