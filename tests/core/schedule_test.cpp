#include "core/base/limits.h"
#include "core/engine/simulator.h"
#include "core/engine/summary.h"
#include "core/formats/scenario_file.h"
#include "core/formats/validation.h"
#include "core/import/layouts/typed/typed_lines.h"
#include "core/model/backlog.h"
#include "core/model/restarts.h"
#include "core/query/lanes.h"
#include "core/text/input_error.h"
#include "tests/core/random_scenario.h"
#include "tests/support/registry.h"

#include <QBuffer>
#include <QTest>

using namespace wmlab;

class ScheduleTest : public QObject {
    Q_OBJECT

    static Scenario typed(const QStringList& lines) {
        Scenario scenario;
        for (const QString& line : lines)
            applyTypedLine(scenario, parseTypedLine(line.toStdString()));
        return scenario;
    }

    static std::size_t countHeld(const Run& run, Millis at) {
        std::size_t held = 0;
        for (std::size_t index = 0; index < run.history().windows.size(); ++index)
            held += run.openedAt(index) <= at && run.goneAt(run.history().windows[index]) > at ? 1 : 0;
        return held;
    }

private slots:
    void aSavedScheduleOpensEqual() {
        for (std::uint32_t seed = 0; seed < 200; ++seed) {
            const Scenario scenario = test::randomSchedule(seed, 20);
            QBuffer file;
            file.open(QIODevice::WriteOnly);
            writeScenario(scenario, file);
            QStringList notices;
            QVERIFY2(readScenario(file.data().toStdString(), {}, &notices) == scenario && notices.isEmpty(),
                     file.data());
        }
    }

    void aFileOfThisReleaseOpens() {
        QFile file(test::sourcePath("tests/data/schedule.json"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const Scenario scenario = readScenario(file.readAll().toStdString());
        QVERIFY(scenario.hasBacklog() && scenario.input.hasBeginsOrEnds());
        QVERIFY(scenario.settings.alignment == (Alignment{20'000, 500}));
        QVERIFY(scenario.settings.restarts == (std::vector<Restart>{{5000, 1000, 3000}}));
        QVERIFY(scenario.settings.checkpoint == 7000 && scenario.settings.streams[0].rate == 2 &&
                scenario.settings.streams[0].batch == 3);
    }

    void whatIsKeptFromTheLastRunChangesNothing() {
        for (std::uint32_t seed = 0; seed < 200; ++seed) {
            Scenario scenario = test::randomSchedule(seed, 60);
            Simulator simulator;
            simulator.run(scenario);
            scenario.settings.stages.back().gap += 1000;
            QVERIFY(simulator.run(scenario) == simulate(scenario));
            scenario.settings = asLive(scenario);
            scenario.settings.alignment.reset();
            scenario.settings.restarts.clear();
            QVERIFY(simulator.run(scenario) == simulate(scenario));
        }
    }

    /// An input with any record but events is read one by one, even if that record comes after the run has stopped.
    void readingInRunsChangesNothing() {
        std::size_t compared = 0;
        for (std::uint32_t seed = 0; seed < 300; ++seed) {
            Scenario scenario = test::randomSchedule(seed, 300);
            if (scenario.input.eventCount() < scenario.input.size() || !scenario.needsSchedule())
                continue;
            scenario.settings.until = scenario.until();
            const Run inRuns = simulate(scenario);
            scenario.input.append({.at = scenario.until() + 1, .route = {0, 0, RecordKind::Idle}});
            const Run singly = simulate(scenario);
            QVERIFY(inRuns.reading().log() == singly.reading().log() && inRuns.source() == singly.source());
            ++compared;
        }
        QVERIFY(compared > 50);
    }

    void theStateIsWhatHasOpenedAndNotGone() {
        for (std::uint32_t seed = 0; seed < 200; ++seed) {
            const Run job = simulate(test::randomSchedule(seed, 60));
            const Run run = job.atStage(job.stageCount() - 1);
            for (std::size_t row = 0; row < run.input().size(); ++row) {
                const Millis at = run.input().at()[row];
                const std::size_t held = countsAt(run, at).held;
                QVERIFY(isJoin(run.stage()) || held == countHeld(run, at));
                QVERIFY(held <= run.history().peak.held);
            }
        }
    }

    void aBacklogIsGivenTheTimeToBeRead() {
        for (std::uint32_t seed = 0; seed < 200; ++seed) {
            Scenario scenario = test::randomSchedule(seed, 60);
            scenario.settings = asBacklog(scenario);
            validate(scenario);
            const Run run = simulate(scenario);
            QVERIFY(scenario.settings.alignment || run.reading().unreadCount() == 0);
            scenario.settings.until = scenario.until() + kHour;
            if (std::ranges::none_of(scenario.settings.streams,
                                     [](const Stream& each) { return !each.strategy.script.empty(); }))
                QCOMPARE(simulate(scenario).reading().unreadCount(), run.reading().unreadCount());
        }
    }

    /// Walking its announcements would never end.
    void tenYearsOfBeingPaused() {
        Scenario scenario = typed({"a 1 p=0", "a 100 p=1", "/wait 5s", "a 200 p=1", "/wait 3650d", "a 300 p=0"});
        scenario.settings.interval = 1;
        scenario.settings.alignment = {kSecond, 1};
        scenario.settings.streams[0].rate = 1000;
        const Run run = simulate(scenario);
        const Lane ahead{0, 1, 1};
        QVERIFY(laneStateAt(run, ahead, 3000 * kDay).paused);
        QCOMPARE(waitingAt(run, ahead, 3000 * kDay), 1U);
        QCOMPARE(run.inputRowOf(3), 2U);
    }

    void typedLinesPlaceRestartsAndPartitions() {
        const Scenario scenario =
            typed({"a 1", "/checkpoint", "/begin p=1", "/restart 5s", "/end p=1", "/restart", "/checkpoint"});
        QVERIFY(scenario.settings.restarts == (std::vector<Restart>{{3000, 5000, 1000}, {10'000, 0}}));
        QVERIFY(scenario.settings.checkpoint == 11'000 && !scenario.settings.finish);
        QCOMPARE(typedLineFor(scenario.input, 1) + typedLineFor(scenario.input, 2), "/begin p=1/end p=1");
        QVERIFY_THROWS_EXCEPTION(InputError, validate(typed({"/end p=0", "a 1"})));
        QVERIFY_THROWS_EXCEPTION(InputError, validate(typed({"/begin p=0", "/begin p=0"})));
        QVERIFY_THROWS_EXCEPTION(InputError, parseTypedLine("/restart soon"));
    }

    void aMarkCannotBeMovedPastItsNeighbours() {
        for (std::uint32_t seed = 0; seed < 200; ++seed) {
            Scenario scenario = test::randomSchedule(seed, 10);
            for (const RestartMark& mark : restartMarks(scenario.settings)) {
                moveMark(scenario.settings, mark, seed % 3 == 0 ? -limits::kTime : limits::kTime, scenario.until());
                validate(scenario);
            }
        }
    }
};

WMLAB_TEST(ScheduleTest)
#include "schedule_test.moc"
