#pragma once

#include "app/render/charts/chart.h"
#include "app/render/hit_map.h"
#include "app/render/time_plot/ghost.h"
#include "app/render/time_plot/legend.h"
#include "app/render/time_plot/viewport.h"
#include "app/render/view_state.h"
#include "core/query/naming.h"

namespace wmlab {

struct Scene;

/// The Timeline or, with `lag`, the Lag view. It lays the picture out; the painters in scene.h draw its parts.
class TimePlotPainter {
public:
    explicit TimePlotPainter(bool lag) : m_viewport(lag) {}

    void paint(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment, HitMap& hits,
               const std::optional<Ghost>& ghost = {});

    /// The zoom and the pan, which one picture hands on to the next.
    Viewport& viewport() { return m_viewport; }

    // As of the last picture.
    const Frame& frame() const { return m_viewport.frame(); }
    const std::vector<Lane>& lanes() const { return m_lanes; }
    QRectF laneRect(std::size_t lane) const;
    /// The row into which many lanes are folded, with its name. Empty if they are few.
    QRectF bandRect() const;

    /// Gives the lanes over half of the picture, or takes it back.
    void toggleLanes() { m_lanesAreOpen = !m_lanesAreOpen; }

private:
    ChartLayout layOut(const Run& run, const ViewState& state, const Colouring& colouring, Millis playhead);
    void chooseLanes(const Run& run, const ViewState& state, Millis playhead);
    std::size_t laneRows() const { return m_lanes.size() + (m_hasBand ? 1 : 0); }
    QString bandName() const;
    QStringList notes(const Run& run, const ViewState& state) const;
    ChartAxis verticalAxis(const Run& run, const Theme& theme, int pixels) const;
    ChartAxis horizontalAxis(const Run& run, const Theme& theme) const;
    void drawPlayhead(const Scene& scene) const;

    Viewport m_viewport;
    Chart m_chart;
    Legend m_legend;
    std::vector<Lane> m_lanes;
    std::size_t m_hiddenLanes = 0;
    bool m_hasBand = false;
    bool m_lanesAreOpen = false;
    double m_laneHeight = 0;
};

} // namespace wmlab
