#include "core/analysis/compare/comparison.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/explain/event_fixes.h"
#include "core/analysis/explain/explanations.h"
#include "core/analysis/explain/firing_events.h"
#include "core/analysis/explain/waiting.h"
#include "core/engine/simulator.h"
#include "core/formats/validation.h"
#include "core/query/narration.h"
#include "tests/cli/call.h"
#include "tests/core/random_scenario.h"
#include "tests/support/registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <random>

namespace wmlab::test {

class ScheduleProblemsTest : public QObject {
    Q_OBJECT

    static QJsonObject firstProblem(const QByteArray& input, const QString& flags) {
        const Outcome outcome = call("explain", input, (flags + " --format json").split(u' ', Qt::SkipEmptyParts));
        return QJsonDocument::fromJson(outcome.out)["findings"][0].toObject();
    }

    /// Three hours of a topic whose first partition is far busier than its last.
    static QByteArray unevenTopic() {
        std::mt19937 random(1);
        QByteArray text = "key,ts,arrival,partition\n";
        for (Millis row = 0; row < 30'000; ++row) {
            const QByteArray time = QByteArray::number(1'717'992'000'000 + 360 * row);
            const auto partition = static_cast<int>(std::min(random() % 4, random() % 4));
            text += 'u' + QByteArray::number(static_cast<int>(random() % 200)) + ',' + time + ',' + time + ',' +
                    QByteArray::number(partition) + '\n';
        }
        return text;
    }

private slots:
    void aBacklogsStateIsCutByAlignment() {
        QCOMPARE(firstProblem(unevenTopic(), ""), QJsonObject());
        const QJsonObject finding = firstProblem(unevenTopic(), "--backlog --rate 300");
        const QJsonObject before = finding["before"].toObject();
        const QJsonObject after = finding["after"].toObject();
        QCOMPARE(finding["cause"], "state-growth");
        QVERIFY(finding["fix"].toObject().contains("alignment") &&
                finding["code"].toString().contains("withWatermarkAlignment"));
        QVERIFY(5 * after["peak_state"].toInt() <= before["peak_state"].toInt());
        QVERIFY(after["late"] == before["late"] && after["fired"] == before["fired"] && after["unread"] == 0);
        const QJsonObject alignment = finding["fix"].toObject()["alignment"].toObject();
        const QString fixed = QString("--drift %1ms --align-every %2ms --backlog --rate 300")
                                  .arg(alignment["drift"].toInt())
                                  .arg(alignment["every"].toInt(1000));
        QCOMPARE(firstProblem(unevenTopic(), fixed), QJsonObject());
        QVERIFY(firstProblem(unevenTopic(), "--backlog --rate 300 --api sql")["code"].toString().contains(
            "alignment.max-drift"));
    }

    void idlenessLosesABacklog() {
        const QJsonObject finding = firstProblem(unevenTopic(), "--backlog --readers 1 --batch 5000 --idleness 1s");
        QCOMPARE(finding["cause"], "idle-backlog");
        QVERIFY(finding["before"].toObject()["late"].toInt() > 1000);
        QCOMPARE(finding["after"].toObject()["late"], 0);
    }

    void namesTheCause_data() {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("says");
        QTest::addColumn<bool>("hasFix");
        const auto row = [](const char* cause, const char* lines) -> QTestData& {
            return QTest::newRow(cause) << QByteArray(lines).replace(';', '\n');
        };
        row("alignment-stall", "a 1 p=0;a 30 p=1;/wait 3s;a 40 p=1;a 50 p=1;/wait 30s")
            << "--drift 5s"
            << "Records that wait in them: 2" << true;
        row("restart-repeats", "a 1;/checkpoint;a 15;a 25;/restart;/wait 1s") << ""
                                                                              << "Results that came twice: 2" << false;
        row("restart-repeats changed", "a 1;a 3;a 15;/checkpoint;/restart;a 2;a 25")
            << ""
            << "with no restart does not give: 1" << false;
        row("restart-repeats taken", "a 1;a 3;a 15;/checkpoint;a 2;a 25;/restart;/wait 1s")
            << ""
            << "counted after it: 1" << false;
        row("late-partition", "a 1 p=0;a 2 p=1;a 15 p=0;/begin p=1;a 16 p=1;a 39 p=0;a 39 p=1")
            << "--readers 1"
            << "dropped because of that: 1" << true;
        row("input-ended", "a 1 p=0;a 2 p=1;/end p=1;/wait 9s;a 15 p=0;a 16 p=0")
            << "--idleness 5s"
            << "dropped because of that: 2" << true;
    }

    void namesTheCause() {
        QFETCH(QByteArray, lines);
        QFETCH(QString, flags);
        QFETCH(QString, says);
        QFETCH(bool, hasFix);
        const QJsonObject finding = firstProblem(lines, flags + " --delay 0");
        QCOMPARE(finding["cause"].toString(), QString(QTest::currentDataTag()).section(u' ', 0, 0));
        QVERIFY2(finding["text"].toString().contains(says), qPrintable(finding["text"].toString()));
        QCOMPARE(finding["fix"].isObject(), hasFix);
    }

    void namesTheBugThatFiresWindowsAgainAfterARestore() {
        const QByteArray lines = "a 1\na 7\na 12\n/wait 5s\n/checkpoint\n/restart\na 8\na 30\n/wait 5s\n";
        const auto says = [&](const char* version) {
            return call("explain", lines,
                        {"--api", "sql", "--delay", "0", "--window", "sliding:10s/5s", "--interval", "3s", "--flink",
                         version})
                .out;
        };
        QVERIFY2(says("1.20").contains("FLINK-36663"), says("1.20"));
        QVERIFY(!says("2.2").contains("FLINK-36663"));
    }

    void everythingInAnyScheduleCanBeExplained() {
        int fixes = 0;
        for (std::uint32_t seed = 0; seed < 120; ++seed) {
            const Scenario scenario = randomSchedule(seed, 1 + seed % 30);
            const Run job = simulate(scenario);
            const Run run = job.atStage(seed % job.stageCount());
            const Narrator narrator(run);
            QStringList texts;
            for (std::size_t row = 0; row < run.input().size(); ++row)
                texts << paragraph(explainRecord(run, row).sentences) << narrator.recordDetails(row);
            for (std::size_t step = 0; step < run.steps().size(); ++step)
                texts << paragraph(explainStep(run, step).sentences) << narrator.step(step);
            for (std::size_t result = 0; result < run.history().results.size(); ++result)
                texts << paragraph(explainResult(run, result).sentences) << narrator.result(result);
            const bool hasScript = std::ranges::any_of(
                scenario.settings.streams, [](const Stream& each) { return !each.strategy.script.empty(); });
            QVERIFY2(!texts.contains("") && (hasScript || texts.filter("The script of").isEmpty()),
                     qPrintable(QString::number(seed) + texts.filter("The script of").value(0)));
            if (const std::optional<Waiting> waiting = firstWaiting(run, scenario.until()))
                QVERIFY(!firingEventsText(run, *waiting, findFiringEvents(run, *waiting).events).isEmpty());
            for (const EventFix& fix : run.history().late.empty() ? std::vector<EventFix>()
                                                                  : fixesForDroppedEvent(run, run.history().late[0]))
                validate({fix.settings, scenario.input});
            for (const auto& problem : diagnose(run, {}).problems) {
                for (const Fix& fix : problem->fixes) {
                    QCOMPARE(compare(job, rerun(job, fix.settings)).after, fix.after);
                    ++fixes;
                }
            }
        }
        QVERIFY(fixes > 30);
    }

    void alignmentIsInTheSqlAndComesBackFromIt() {
        const Outcome sql =
            call("export", "a 1 p=1\n", {"--api", "sql", "--drift", "20s", "--align-every", "500ms", "--show", "sql"});
        const QTemporaryDir folder;
        QFile script(folder.filePath("job.sql"));
        QVERIFY(script.open(QIODevice::WriteOnly) && script.write(sql.out) > 0 && script.flush());
        const QJsonDocument back =
            QJsonDocument::fromJson(call("run", "a 1 p=1\n", {"--sql", script.fileName(), "--format", "scenario"}).out);
        QCOMPARE(back["alignment"], (QJsonObject{{"drift", 20'000}, {"every", 500}}));
        QCOMPARE(call("export", "a 1\n/restart\n", {"--java", folder.filePath("job")}).status, 2);
    }
};

WMLAB_TEST(ScheduleProblemsTest)

} // namespace wmlab::test

#include "schedule_problems_test.moc"
