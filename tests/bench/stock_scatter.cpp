#include "tests/bench/bench.h"

#include <qcustomplot.h>

namespace wmlab::bench {

double stockScatterFrame(const Scenario& workload, QSize size) {
    const EventLog& log = workload.input;
    QVector<QCPGraphData> points(static_cast<qsizetype>(log.size()));
    for (std::size_t row = 0; QCPGraphData & point : points) {
        point = {static_cast<double>(log.at()[row] - log.at()[0]), static_cast<double>(log.ts()[row] - log.at()[0])};
        ++row;
    }
    QCustomPlot plot;
    plot.resize(size);
    plot.show();
    QCPGraph* graph = plot.addGraph();
    graph->data()->set(points, true);
    graph->setLineStyle(QCPGraph::lsNone);
    graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 4));
    plot.rescaleAxes();
    QCoreApplication::processEvents();
    std::vector<double> seconds(5);
    for (double& each : seconds)
        each = secondsOf([&] { plot.replot(QCustomPlot::rpImmediateRefresh); });
    return median(seconds);
}

} // namespace wmlab::bench
