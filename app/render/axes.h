#pragma once

#include "app/render/theme.h"
#include "app/render/ticks.h"

#include <QRect>

#include <memory>

class QCustomPlot;
class QPainter;

namespace wmlab {

struct PlotAxis {
    double lower = 0;
    double upper = 1;
    QString title;
    std::vector<Tick> ticks;
};

/// The least of 1, 2, 5, 10, 20 and so on that is `value` or more.
double roundStep(double value);
/// From 0 to a little above `most`, for an axis `pixels` long and type `line` high.
PlotAxis countAxis(std::size_t most, const QString& title, double pixels, double line);

struct PlotLayout {
    /// Where the data goes. Axis labels lie outside it, and need room there.
    QRect area;
    /// Free space between the area and the labels of the x axis.
    int gapBelow = 0;
    PlotAxis x;
    PlotAxis y;
};

/// QCustomPlot's axes and grid, for any painter. It keeps that slow header out of every other file.
/// The data is for the caller to draw, since QCustomPlot's own items cost by their number.
class Axes {
public:
    Axes();
    ~Axes();
    Q_DISABLE_COPY_MOVE(Axes)

    void draw(QPainter& painter, QSize size, const PlotLayout& layout, const Theme& theme);

    /// The room that an axis's labels and title take.
    static int widthOfY(const PlotAxis& axis, const Theme& theme);
    static int heightOfX(const Theme& theme);

private:
    /// Never shown.
    std::unique_ptr<QCustomPlot> m_plot;
};

} // namespace wmlab
