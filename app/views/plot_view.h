#pragma once

#include "app/views/ticks.h"
#include "app/views/view.h"
#include "app/widgets/theme.h"

class QCustomPlot;

namespace wmlab {

struct PlotAxis {
    double lower = 0;
    double upper = 1;
    QString title;
    std::vector<Tick> ticks;
};

struct PlotLayout {
    /// Where the data goes. Axis labels lie outside it, and the subclass leaves them room.
    QRect area;
    /// Free space between the area and the labels of the x axis.
    int gapBelow = 0;
    PlotAxis x;
    PlotAxis y;
};

/// A view on QCustomPlot's axes, grid and buffers. It keeps that slow header out of every other file.
/// Mouse and key events come to the subclass.
class PlotView : public View {
    Q_OBJECT

public:
    explicit PlotView(Document& document);

    void drawTo(QPaintDevice& device) override;
    /// Draws a frame at once, even while hidden.
    void replotNow();

protected:
    virtual PlotLayout layOut(const Theme& theme) = 0;
    /// Follows layOut(). It may draw anywhere on the widget. `vector` is set for SVG and PDF.
    virtual void paintPlot(QPainter& painter, const Theme& theme, bool vector) = 0;

    /// Asks for one frame when the event loop next runs, if the view can be seen.
    void replot();

    /// The room that an axis's labels and title take.
    static int widthOfYAxis(const PlotAxis& axis, const Theme& theme);
    static int heightOfXAxis(const Theme& theme);

    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    class Layer;

    void applyLayout();

    QCustomPlot* m_plot;
    Theme m_theme;
};

} // namespace wmlab
