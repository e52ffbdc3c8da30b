#pragma once

#include "app/render/charts/chart.h"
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
    QPointF placeOf(Millis delay) const { return m_layout.pixelOf({static_cast<double>(delay), m_layout.y.upper / 2}); }
    /// A round delay, or the advised one, near that point.
    std::optional<Millis> delayUnder(QPointF point, const Advice& advice) const;

private:
    void layOut(const ViewState& state, int top, const Advice& advice);
    void drawChart(QPainter& painter, const ViewState& state, const Advice& advice, std::optional<Millis> current);

    Chart m_chart;
    ChartLayout m_layout;
};

} // namespace wmlab
