#pragma once

#include "app/views/hit_map.h"
#include "app/views/plot_view.h"
#include "app/views/time_plot/legend.h"
#include "app/views/time_plot/viewport.h"
#include "core/query/lanes.h"

namespace wmlab {

struct Scene;

/// The Timeline or, with `lag`, the Lag view. It lays the picture out; the painters in scene.h draw its parts.
class TimePlot : public PlotView {
    Q_OBJECT

public:
    TimePlot(Document& document, bool lag);

    void fit() override;

    // As of the last frame.
    const Frame& frame() const { return m_viewport.frame(); }
    const HitMap& hits() const { return m_hits; }
    QRectF laneRect(std::size_t lane) const;

protected:
    PlotLayout layOut(const Theme& theme) override;
    void paintPlot(QPainter& painter, const Theme& theme, bool vector) override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Undecided, Pan, Scrub, Measure };

    void chooseLanes(const Theme& theme);
    QStringList notes() const;
    PlotAxis verticalAxis(const Theme& theme, int pixels) const;
    PlotAxis horizontalAxis(const Theme& theme) const;
    QString tagText() const;
    void drawPlayhead(const Scene& scene) const;
    void drawMeasure(const Scene& scene) const;
    bool isOnPlayhead(QPointF point) const;
    void hover(const QMouseEvent& event);
    void revealSelection();

    Viewport m_viewport;
    Legend m_legend;
    std::vector<Lane> m_lanes;
    std::size_t m_hiddenLanes = 0;
    double m_laneHeight = 0;
    std::vector<Tick> m_gridLines;
    HitMap m_hits;

    Drag m_drag = Drag::None;
    QPointF m_pressedAt;
    QPointF m_draggedTo;
};

} // namespace wmlab
