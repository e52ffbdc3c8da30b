#pragma once

#include "app/views/plot_view.h"
#include "core/analysis/advice.h"

class QComboBox;
class QPushButton;

namespace wmlab {

/// Events dropped, and the wait for a result, against delay. A click sets the delay.
class AdviceView : public PlotView {
    Q_OBJECT

public:
    explicit AdviceView(Document& document);

    void drawTo(QPaintDevice& device) override;
    bool isReady() const override { return !m_worker.isBusy() && !m_stale; }
    /// As of the last frame.
    QPointF placeOf(Millis delay) const { return {x(delay), m_area.center().y()}; }

protected:
    PlotLayout layOut(const Theme& theme) override;
    void paintPlot(QPainter& painter, const Theme& theme, bool vector) override;

    void showEvent(QShowEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void readTarget();
    void recompute();
    void adopt(Advice advice);
    void setDelay(Millis delay);
    std::optional<Millis> delayUnder(QPointF point) const;
    QString headline() const;

    double x(Millis delay) const;
    double yOfLate(std::size_t late) const;
    double yOfWait(double wait) const;
    void drawWaitAxis(QPainter& painter, const Theme& theme) const;

    QWidget* m_controls;
    QComboBox* m_targetBox;
    QPushButton* m_use;
    LateTarget m_target = LateTarget::parse("1%");
    QString m_targetError;
    Advice m_advice;
    /// The run or the target has changed since the advice was asked for.
    bool m_stale = true;
    /// A saved picture has no controls, and names the target in their place.
    bool m_forPicture = false;

    QRectF m_area;
    QRect m_headline;
    PlotAxis m_delays;
    PlotAxis m_counts;
    PlotAxis m_waits;
    Worker m_worker;
};

} // namespace wmlab
