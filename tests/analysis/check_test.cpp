#include "tests/analysis/dump.h"
#include "tests/cli/call.h"
#include "tests/support/registry.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>

using namespace wmlab::test;

namespace {

constexpr qint64 kStart = 1'717'992'000'000;
constexpr qint64 kRows = 600;

/// Gives a row's timestamp from its number and its arrival time.
using TimestampOf = std::function<qint64(qint64 row, qint64 arrival)>;

enum class ArrivalColumn { Present, Absent };

/// Ten minutes of one row a second.
QByteArray recording(const TimestampOf& timestampOf, ArrivalColumn column = ArrivalColumn::Present) {
    QByteArray text = column == ArrivalColumn::Present ? "key,ts,arrival\n" : "key,ts\n";
    for (qint64 row = 0; row < kRows; ++row) {
        const qint64 arrival = kStart + 1000 * row;
        text += "a," + QByteArray::number(timestampOf(row, arrival));
        if (column == ArrivalColumn::Present)
            text += ',' + QByteArray::number(arrival);
        text += '\n';
    }
    return text;
}

/// Ten minutes of two streams. The second has a row beside every `every`th row of the first.
QByteArray twoStreams(qint64 leftLag, qint64 rightLag, const QByteArray& rightKey = "a", qint64 every = 2) {
    QByteArray text = "key,ts,arrival,stream\n";
    for (qint64 row = 0; row < kRows; ++row) {
        const qint64 arrival = kStart + 1000 * row;
        const QByteArray arrivalText = QByteArray::number(arrival);
        text += "a," + QByteArray::number(arrival - leftLag) + ',' + arrivalText + ",0\n";
        if (row % every == 0)
            text += rightKey + ',' + QByteArray::number(arrival - rightLag) + ',' + arrivalText + ",1\n";
    }
    return text;
}

qint64 onTime(qint64 /*row*/, qint64 arrival) {
    return arrival;
}
qint64 neverMoving(qint64 /*row*/, qint64 /*arrival*/) {
    return kStart;
}
qint64 stoppingHalfway(qint64 row, qint64 arrival) {
    return row < kRows / 2 ? arrival : kStart + 1000 * kRows / 2 + row % 7;
}
qint64 inSeconds(qint64 /*row*/, qint64 arrival) {
    return arrival / 1000;
}

QJsonObject jsonOf(const Outcome& outcome) {
    return QJsonDocument::fromJson(outcome.out).object();
}

QStringList flagsOf(const QString& flags) {
    return (flags + " --format json").split(u' ', Qt::SkipEmptyParts);
}

} // namespace

class CheckTest : public QObject {
    Q_OBJECT

private slots:
    void aBrokenJobFailsAndExplainSaysWhy_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("title");
        const auto row = [](const QString& name, const QByteArray& input, const QString& flags, const QString& cause,
                            const QString& title = {}) {
            QTest::newRow(qPrintable(name + u' ' + flags)) << input << flags << cause << title;
        };
        for (const QString more : {"", "--finish", "--backlog", "--api sql", "--then tumbling:1h",
                                   "--window sliding:1h/10s", "--window timer:5s", "--run-on 1h"}) {
            row("long delay", recording(onTime), "--delay 2h " + more, "no-results", "delay");
            row("long delay, assumed arrivals", recording(onTime, ArrivalColumn::Absent),
                "--pace 1ms --delay 2h " + more, "no-results", "delay");
            row("stopping", recording(stoppingHalfway), more, "no-results", "stopped");
            row("stopping, assumed arrivals", recording(stoppingHalfway, ArrivalColumn::Absent), more, "no-results",
                "stopped");
            row("never moving", recording(neverMoving), more, "no-results", "stopped");
            row("seconds", recording(inSeconds), "--unit ms " + more, "seconds-as-millis");
        }
        row("never moving, assumed arrivals", recording(neverMoving, ArrivalColumn::Absent), "", "no-results",
            "stopped");
        row("stopping", recording(stoppingHalfway), "--window session:5s", "no-results", "stopped");
        row("stopping", recording(stoppingHalfway), "--delay 3m", "no-results", "stopped");
        row("record timestamps that stop",
            dumpOf(1, "create", [](DumpRecord& record) { record.stamp = std::min(record.stamp, kStart + 1'800'000); }),
            "", "no-results", "stopped");
        row("count never reached", recording(onTime), "--trigger count:100", "no-results", "trigger");
        row("second operator", recording(onTime), "--window timer:0 --delay 0 --then session:2h --delay 3h",
            "no-results");
        for (const QString join : {"interval-join:-5s/5s", "interval-join:0/10m", "window-join:10s --api sql"}) {
            row("right side behind", twoStreams(0, 2'000'000), "--window " + join, "other-stream");
            row("left side behind", twoStreams(2'000'000, 0), "--window " + join, "no-results", "apart");
        }
        row("no common key", twoStreams(0, 0, "b"), "--window interval-join:-5s/5s", "no-results", "match");
        row("offset bug", "a 1\na 11\na 12\na 16\n", "--api sql --delay 0 --offset 5s", "flink-bug");
        row("row at time 0", "a -1\na 0\nb 6.5\nb 6.5 s=1\nb 6.5\n",
            "--api sql --delay 2s --window interval-join:0/5s --outer", "flink-bug");
        row("alignment", "a 1 p=0\na 30 p=1\n/wait 3s\na 40 p=1\na 50 p=1\n/wait 30s\n", "--delay 0 --drift 5s",
            "alignment-stall");
        row("slow reading", recording(onTime, ArrivalColumn::Absent), "--pace 10ms --rate 50", "unread-events");
    }

    void aBrokenJobFailsAndExplainSaysWhy() {
        QFETCH(const QByteArray, input);
        QFETCH(const QString, flags);
        QFETCH(const QString, cause);
        QFETCH(const QString, title);
        const Outcome checked = call("check", input, flagsOf(flags + " --max-late 100%"));
        QVERIFY2(checked.status == 1, checked.out + checked.err.toUtf8());
        QCOMPARE(jsonOf(checked)["passed"], false);
        QCOMPARE(jsonOf(checked)["cause"].toString(), cause);
        const QJsonObject first = jsonOf(call("explain", input, flagsOf(flags)))["findings"].toArray().at(0).toObject();
        QCOMPARE(first["cause"].toString(), cause);
        QVERIFY2(first["title"].toString().contains(title), qPrintable(first["title"].toString()));
    }

    void aHealthyJobPasses_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("flags");
        const auto row = [](const QString& name, const QByteArray& input, const QString& flags) {
            QTest::newRow(qPrintable(name + u' ' + flags)) << input << flags;
        };
        for (const char* flags :
             {"", "--finish", "--backlog", "--api sql", "--then tumbling:1h", "--window tumbling:1h", "--delay 5m",
              "--window session:5s", "--window timer:1h", "--run-on 1h", "--time processing", "--trigger count:3",
              "--rate 2", "--drift 20s --partitions 3"})
            row("on time", recording(onTime), flags);
        row("short", "a 1\na 2\na 3\n", "--delay 1h");
        row("shorter than an ordinary delay",
            recording([](qint64 index, qint64) { return kStart + 80 * index; }, ArrivalColumn::Absent),
            "--window tumbling:1s --delay 1m");
        row("many rows in a few seconds",
            recording([](qint64 index, qint64) { return kStart + index / 200 * 1000; }, ArrivalColumn::Absent), "");
        row("a quiet night", "a 1\na 12\na 25\n/wait 8h\na 28825\na 28826\n", "");
        row("join", twoStreams(0, 0), "--window interval-join:-5s/5s");
        row("join with rare matches", twoStreams(0, 0, "a", 150), "--window interval-join:-5s/5s");
        row("topic", dumpOf(8, "logappend"), "--backlog");
    }

    void aHealthyJobPasses() {
        QFETCH(const QByteArray, input);
        QFETCH(const QString, flags);
        const Outcome checked = call("check", input, flagsOf(flags));
        QVERIFY2(checked.status == 0, checked.out + checked.err.toUtf8());
    }

    void aDelayThatIsTooLongGetsAShorterOne() {
        const QJsonValue problem =
            jsonOf(call("explain", recording(onTime), flagsOf("--delay 2h"))).value("findings")[0];
        QCOMPARE(problem["before"]["fired"], 0);
        QVERIFY(problem["after"]["fired"].toInt() > 50);
        QCOMPARE(problem["after"]["late"], 0);
    }

    void teachingCasesPass() {
        QStringList failed;
        for (const QFileInfo& file : QDir(sourcePath("tests/flink/cases/teaching")).entryInfoList({"*.json"})) {
            if (callWith("check", {file.filePath(), "--max-late", "100%"}).status != 0)
                failed << file.baseName();
        }
        QCOMPARE(failed, QStringList());
    }
};

WMLAB_TEST(CheckTest)
#include "check_test.moc"
