#include "core/io/input_error.h"
#include "core/io/load.h"
#include "core/io/scenario_file.h"
#include "core/io/settings_json.h"
#include "tests/core/random_scenario.h"
#include "tests/support/registry.h"

#include <QTemporaryDir>
#include <QTest>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

using namespace wmlab;

class ScenarioFileTest : public QObject {
    Q_OBJECT

private slots:
    /// Users keep such files, so this one is never made again.
    void opensAFileSavedAsVersion1() {
        Scenario expected;
        expected.settings = {
            .flink = FlinkVersion::V1_20,
            .zone = "Asia/Shanghai",
            .time = TimeCharacteristic::Ingestion,
            .interval = 50,
            .transit = 30,
            .start = 5,
            .until = 9000,
            .finish = true,
            .streams = {{2, 1, Placement::Operator, {StrategyKind::Punctuated, 40, "张三", 900}},
                        {.strategy = {.kind = StrategyKind::Script,
                                      .script = "function onEvent() end\nfunction onPeriodicEmit() end"}}},
            .combine = Combine::Connect,
            .op = {.kind = StageKind::Sliding,
                   .size = 6000,
                   .slide = 2000,
                   .offset = -100,
                   .lateness = 700,
                   .parallelism = 3}};
        expected.origin = {Arrivals::Paced, TimeUnit::Seconds, {"east", "west"}};
        expected.input.append({5, Millis{1} << 62, 0.1, expected.input.intern("张三")});
        expected.input.append({.at = 6, .ts = -7, .route = {1, 0, RecordKind::Watermark}});
        expected.input.append({.at = 7, .route = {0, 1, RecordKind::Idle}});
        QVERIFY(loadFile(test::sourcePath("tests/core/saved-version-1.json")).scenario == expected);
    }

#ifdef Q_OS_UNIX
    void aFailedSaveLeavesTheOldFileWhole() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("work.json");
        const Scenario old = test::randomScenario(1, 3);
        saveScenario(old, path);
        // The shorter one fails only in the last flush.
        for (const std::size_t records : {40U, 5000U}) {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit small{1500, usual.rlim_max};
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &small);
            QString place;
            try {
                saveScenario(test::randomScenario(2, records), path);
            } catch (const InputError& error) {
                place = error.place();
            }
            setrlimit(RLIMIT_FSIZE, &usual);
            std::signal(SIGXFSZ, handler);
            QCOMPARE(place, path);
            QVERIFY(loadFile(path).scenario == old);
            QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), {"work.json"});
        }
    }
#endif

    void tellsOfAMisspeltField() {
        QStringList notices;
        readScenario("{\"operator\": {\"latenes\": 5}, \"input\": []}", {}, &notices);
        QVERIFY(notices.value(0).contains("operator.latenes"));
    }

    void aPatchTurnsAnySettingsIntoAnyOthers() {
        for (std::uint32_t seed = 0; seed < 100; ++seed) {
            const Settings from = test::randomScenario(seed, 0).settings;
            const Settings to = test::randomScenario(seed + 1, 0).settings;
            QVERIFY(patched(from, patchBetween(from, to)) == to);
        }
    }
};

WMLAB_TEST(ScenarioFileTest)
#include "scenario_file_test.moc"
