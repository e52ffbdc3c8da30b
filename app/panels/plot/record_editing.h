#pragma once

#include <cstddef>
#include <vector>

class QWidget;

namespace wmlab {

class Document;
class Tasks;
class TimePlot;
struct Workspace;

/// Gives a plot its menu, which offers what fits the thing under the mouse, and its dialog for a record.
void addPlotMenu(TimePlot& plot, Workspace& workspace);

/// Opens a dialog on the selected record, if there is one.
void editSelectedRecord(Document& document, Tasks& tasks, QWidget& parent);

/// `rows` are of the document's run, in ascending order.
void deleteRecords(Document& document, Tasks& tasks, const std::vector<std::size_t>& rows);

void clearEvents(Document& document);

} // namespace wmlab
