#pragma once

namespace wmlab {

class TimePlot;
struct Workspace;

/// Gives a plot its menu, which offers what fits the thing under the mouse, and its dialog for a record.
void addPlotMenu(TimePlot& plot, Workspace& workspace);

} // namespace wmlab
