#pragma once

namespace wmlab {

class MainWindow;

/// Asks for a folder, and writes the scenario there as a Flink job.
void exportJob(MainWindow& window);

} // namespace wmlab
