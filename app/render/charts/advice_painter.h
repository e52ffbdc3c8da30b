#pragma once

#include "app/render/axes.h"
#include "app/render/view_state.h"
#include "core/analysis/advice/advice.h"

namespace wmlab {

inline constexpr const char* kUsualLateTarget = "1%";

/// What the advice view shows beside the run.
struct AdviceState {
    Advice advice;
    /// The target as the user wrote it, and what is wrong with it if it cannot be parsed.
    QString target = kUsualLateTarget;
    QString targetError;
    /// Newer advice is on its way.
    bool isOutdated = false;
    /// The room to leave at the top for controls. With none, the target is named there.
    int controlsHeight = 0;
};

/// Events dropped, and the wait for a result, against delay.
class AdvicePainter {
public:
    static constexpr int kMargin = 10;

    void paint(QPainter& painter, const Run& run, const ViewState& state, const AdviceState& shown);

    // As of the last picture.
    QPointF placeOf(Millis delay) const { return {x(delay), m_area.center().y()}; }
    /// A round delay, or the advised one, near that point.
    std::optional<Millis> delayUnder(QPointF point, const Advice& advice) const;

private:
    PlotLayout layOut(const ViewState& state, const AdviceState& shown);
    void drawCurves(QPainter& painter, const Theme& theme, const Advice& advice, std::optional<Millis> current) const;
    void drawWaitAxis(QPainter& painter, const ViewState& state) const;

    double x(Millis delay) const;
    double yOfLate(std::size_t late) const;
    double yOfWait(double wait) const;

    Axes m_axes;
    QRectF m_area;
    QRect m_headline;
    PlotAxis m_delays;
    PlotAxis m_counts;
    PlotAxis m_waits;
};

} // namespace wmlab
