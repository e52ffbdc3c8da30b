#include "app/views/time_plot/time_plot.h"
#include "app/window/main_window.h"
#include "app/window/view_area.h"
#include "core/query/record_edits.h"
#include "tests/bench/bench.h"

#include <QApplication>
#include <QRegularExpression>
#include <QWheelEvent>

namespace wmlab::bench {
namespace {

void waitForRun(const Document& document) {
    while (document.isRunning())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

template <typename Edit>
double secondsUntilDrawn(const Document& document, Edit edit) {
    return secondsOf([&] {
        edit();
        waitForRun(document);
        // The frame is queued first, and then its way to the screen.
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
    });
}

void pause(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Linux alone tells it so simply.
QString peakMemory() {
    QFile status("/proc/self/status");
    const QString kilobytes = status.open(QIODevice::ReadOnly)
                                  ? QRegularExpression("VmHWM:\\s*(\\d+)").match(status.readAll()).captured(1)
                                  : QString();
    return kilobytes.isEmpty() ? "not known" : QString("%1 MB").arg(kilobytes.toDouble() * 1024 / 1e6, 0, 'f', 0);
}

/// Zooms in notch by notch, from the whole run to single milliseconds. Each zoom counts by the median of three frames.
double slowestFrame(TimePlot& plot, double across) {
    plot.fit();
    plot.repaint();
    double slowest = 0;
    for (double span = 0; span != plot.frame().across.span();) {
        span = plot.frame().across.span();
        const QRectF area = plot.frame().area;
        const QPointF place(area.left() + across * area.width(), area.center().y());
        QWheelEvent wheel(place, place, {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        std::vector<double> seconds(3);
        for (double& each : seconds)
            each = secondsOf([&] { plot.repaint(); });
        slowest = std::max(slowest, median(seconds));
        if (qEnvironmentVariableIsSet("WMLAB_BENCH_ZOOMS"))
            print(QString("  %1 ms across: %2 ms").arg(span).arg(median(seconds) * 1000));
        if (span > 25)
            QCoreApplication::sendEvent(&plot, &wheel);
    }
    return slowest;
}

} // namespace

void measureSliders(const Setup& setup, const Scenario& workload) {
    Workspace workspace;
    Document& document = workspace.document;
    document.open({workload});
    MainWindow window(workspace);
    window.resize(kWindowSize);
    window.show();
    waitForRun(document);
    for (const bool delay : {true, false}) {
        std::vector<double> seconds(9);
        for (Millis step = 1; double& each : seconds) {
            // As between two moves of a slider. Whatever the last change set going in the background is still running.
            pause(100);
            Settings settings = document.settings();
            Strategy& strategy = settings.streams[0].strategy;
            strategy.delay = delay ? 4 * kSecond + 250 * step : 5 * kSecond;
            strategy.idleness = 25 * kSecond + (delay ? 5 : step) * kSecond;
            ++step;
            each = secondsUntilDrawn(document, [&] { document.editSettings("", settings); });
        }
        reportRatio(delay ? "a change of delay, drawn, against Flink" : "a change of idleness, drawn, against Flink",
                    median(seconds), setup.flink, 100, 400);
    }
    // Each event comes two seconds later than it did, as in a drag.
    std::vector<double> seconds(9);
    for (std::size_t step = 1; double& each : seconds) {
        pause(100);
        const EventLog& log = document.scenario().input;
        const std::size_t row = log.size() * step++ / 10;
        Record record = log[row];
        record.at += 2 * kSecond;
        const std::string key = log.keyName(row);
        each = secondsUntilDrawn(document, [&] { document.editRecords("", replacing(log, row, record), key); });
    }
    reportRatio("moving one event, drawn, against Flink", median(seconds), setup.flink, 50, 400);
    print(QString("%1 %2").arg("the window, peak memory", -44).arg(peakMemory()));
}

void measureFrames(const Scenario& workload) {
    const double stock = stockScatterFrame(workload, kWindowSize);
    print(QString("%1 %2 ms").arg("a stock scatter of all events, one frame", -44).arg(stock * 1000, 0, 'f', 1));
    Document document;
    document.open({workload});
    waitForRun(document);
    for (const bool lag : {false, true}) {
        TimePlot plot(document, lag);
        plot.resize(kWindowSize);
        plot.show();
        QCoreApplication::processEvents();
        // Once into a busy stretch, and once into a partition's silence.
        const double slowest = std::max(slowestFrame(plot, 0.5), slowestFrame(plot, 0.5453));
        reportRatio(lag ? "the slowest Lag frame, against that" : "the slowest Timeline frame, against that", slowest,
                    stock, 10, 20);
    }
}

} // namespace wmlab::bench
