#include "core/analysis/diagnosis/findings.h"
#include "core/analysis/explain/join_explanations.h"
#include "core/analysis/explain/remedies.h"
#include "core/engine/simulator.h"
#include "core/export/sql_code.h"
#include "core/query/joins.h"
#include "core/sql/loading.h"
#include "tests/analysis/support.h"

#include <QTest>

using namespace wmlab;

namespace {

Scenario withScript(const QString& name, const QByteArray& lines) {
    Scenario scenario = test::typed(lines);
    applySqlJob(sqlJob(readSqlFile(test::sourcePath("tests/sql/jobs/" + name))), scenario);
    return scenario;
}

template <typename Fact>
bool showsBug(const Scenario& scenario) {
    return std::ranges::any_of(findCauses(simulate(scenario)), [](const Finding& finding) {
        return finding.cause == Cause::FlinkBug && std::holds_alternative<Fact>(finding.facts);
    });
}

} // namespace

/// What is said about joins and SQL. tests/flink checks what they do.
class JoinsTest : public QObject {
    Q_OBJECT

private slots:
    void twoRowsOutOfReachGetTheNearestBound() {
        const Run run = simulate(withScript("interval.sql", "a 10;a 17 s=1"));
        QVERIFY(paragraph(explainTwoRows(run, 0, 1).sentences).contains("7 s"));
        const std::vector<Remedy> remedies = remediesForPair(run, 0, 1);
        QCOMPARE(remedies.size(), 1U);
        QCOMPARE(remedies[0].settings.stages[0].upper, 7000);
        QVERIFY(changedSqlLines(run.scenario(), remedies[0].settings).contains("o.ts + INTERVAL '7' SECOND"));
    }

    void aPartnerThatCameTooLateGetsTheLeastDelay() {
        const Run run = simulate(withScript("interval.sql", "a 10;b 20;b 20 s=1;b 21;a 12 s=1"));
        QVERIFY(!findMatch(run, 0, 4));
        QCOMPARE(wouldBePartner(run, 0), 4U);
        const std::vector<Remedy> remedies = remediesForPair(run, 0, 4);
        QCOMPARE(remedies.size(), 1U);
        Settings settings = remedies[0].settings;
        QVERIFY(findMatch(simulate({settings, run.input()}), 0, 4));
        for (Stream& stream : settings.streams)
            stream.strategy.delay -= 1;
        QVERIFY(!findMatch(simulate({settings, run.input()}), 0, 4));
    }

    void aQuietTableIsTheCauseOfHeldRowsAndTheFixIsSql() {
        QByteArray lines = "eur 0 s=1";
        for (int second = 1; second <= 90; ++second)
            lines += ";eur " + QByteArray::number(second);
        const Run run = simulate(withScript("temporal.sql", lines));
        QCOMPARE(run.history().join.matches.size(), 0U);
        QVERIFY(!remediesForHeldRow(run, 1).empty());
        const std::vector<Finding> findings = diagnose(run);
        QVERIFY(!findings.empty() && findings[0].stalls && !findings[0].choices.empty());
        const Settings& fixed = findings[0].choices[0].settings;
        QVERIFY(simulate({fixed, run.input()}).history().join.matches.size() > 50);
        QVERIFY(changedSqlLines(run.scenario(), fixed).contains("idle-timeout"));
    }

    void theOffsetBugIsReportedOnlyWhereItLosesRows() {
        Scenario scenario = withScript("file.sql", "a 1;a 11;a 12;a 16");
        scenario.settings.streams[0].placement = Placement::Source;
        scenario.settings.interval = 200;
        QVERIFY(!showsBug<facts::UnflushedRows>(scenario));
        scenario.settings.stages[0].offset = 5000;
        QVERIFY(showsBug<facts::UnflushedRows>(scenario));
    }

    void theBugOfARowAtTimeZeroIsReported() {
        const auto withRowAt = [](const QByteArray& time) {
            Scenario scenario = withScript("interval.sql", "a -1;a " + time + ";b 6.5;b 6.5 s=1;b 6.5");
            return showsBug<facts::WipedRows>(scenario);
        };
        QVERIFY(withRowAt("0"));
        QVERIFY(!withRowAt("0.001"));
    }
};

WMLAB_TEST(JoinsTest)
#include "joins_test.moc"
