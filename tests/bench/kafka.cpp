#include "tests/bench/bench.h"
#include "tests/kafka/mock_cluster.h"

#include <QProcess>

namespace wmlab::bench {

void measureKafka(const Setup& setup, const Scenario& workload) {
    constexpr std::size_t kRecords = 1'000'000;
    // So many, since the mock keeps only some 5 MB of each.
    constexpr int kPartitions = 32;
    const test::MockCluster cluster;
    cluster.create("events", kPartitions);
    for (std::size_t row = 0; row < kRecords; ++row) {
        const Record record = workload.input[row];
        cluster.send("events", static_cast<int>(row % kPartitions), record.at,
                     QByteArray::fromStdString(workload.input.keyName(row)),
                     "{\"ts\": " + QByteArray::number(static_cast<qint64>(record.ts)) +
                         ", \"value\": " + QByteArray::number(record.value) + "}");
    }
    cluster.flush();
    std::vector<double> seconds(5);
    for (double& each : seconds) {
        QProcess kcat;
        kcat.setStandardOutputFile(QProcess::nullDevice());
        each = secondsOf([&] {
            kcat.start("kcat", {"-C", "-b", cluster.brokers(), "-t", "events", "-J", "-e", "-q"});
            kcat.waitForFinished(-1);
        });
        if (kcat.error() != QProcess::UnknownError || kcat.exitCode() != 0)
            qFatal("kcat failed.");
    }
    const QStringList flags{"--ts", "payload.ts"};
    const double ours = costOf(setup, "run", cluster.address("events"), flags, 5).seconds;
    const bool isWhole =
        outputOf(setup.program, QStringList{"run", cluster.address("events")} + flags).contains("Events: 1,000,000");
    const double ratio = ours / median(seconds);
    reportRow("a million records from Kafka, against kcat",
              QString("%1 s, %2x its time").arg(ours, 0, 'f', 2).arg(ratio, 0, 'f', 2), "must 2x, all read",
              ratio <= 2 && isWhole, false);
}

} // namespace wmlab::bench
