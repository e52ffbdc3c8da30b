#include "core/engine/simulator.h"
#include "core/model/parallel.h"
#include "tests/core/random_scenario.h"
#include "tests/support/registry.h"

#include <QTest>

#include <future>
#include <set>

using namespace wmlab;

/// `./dev tsan` runs these under the thread sanitizer.
class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThreadCount(0); }

    void theRunDoesNotDependOnTheThreadCount() {
        std::set<OperatorKind> seen;
        for (std::uint32_t seed = 0; seen.size() < 4; ++seed) {
            const Run sample = simulate(test::randomScenario(seed, 100));
            if (sample.source.steps.size() < 10 || !seen.insert(sample.settings().op.kind).second)
                continue;
            // More than two slices, so that the sources and the operator work at once.
            const Scenario scenario = test::randomScenario(seed, 620'000);
            setThreadCount(1);
            const Run alone = simulate(scenario);
            setThreadCount(4);
            QVERIFY(alone.op.results.size() > 1000);
            QVERIFY(simulate(scenario) == alone);
        }
    }

    void snapshotsAreUntouchedByLaterAppends() {
        for (std::uint32_t seed = 0; seed < 3; ++seed) {
            const Scenario whole = test::randomScenario(seed, 40'000);
            Scenario growing = test::firstPartOf(whole, 0);
            Simulator simulator;
            std::vector<std::future<bool>> readers;
            for (std::size_t row = 0; row < whole.input.size(); ++row) {
                growing.input.append(whole.input[row]);
                if (row % 7001 != 0)
                    continue;
                growing.settings.until = growing.lastArrival();
                readers.push_back(std::async(std::launch::async, [&whole, row, snapshot = simulator.run(growing)] {
                    const Run fresh = simulate(test::firstPartOf(whole, row + 1));
                    return snapshot == fresh;
                }));
                growing.input.intern("new key " + std::to_string(row));
            }
            for (std::future<bool>& reader : readers)
                QVERIFY(reader.get());
        }
    }

    void aStoppedRunThrowsAndTheSimulatorGoesOn() {
        const Scenario scenario = test::randomScenario(1, 300'000);
        std::stop_source stop;
        stop.request_stop();
        Simulator simulator;
        QVERIFY_THROWS_EXCEPTION(Cancelled, simulator.run(scenario, stop.get_token()));
        QVERIFY(simulator.run(scenario) == simulate(scenario));
    }

    void parallelWorkThrowsWhatItsLowestIndexThrew() {
        setThreadCount(4);
        std::size_t thrown = 0;
        try {
            parallelFor(100, [](std::size_t index) {
                if (index % 7 == 3)
                    throw std::size_t{index};
            });
        } catch (std::size_t index) {
            thrown = index;
        }
        QCOMPARE(thrown, 3U);
    }
};

WMLAB_TEST(ThreadsTest)
#include "threads_test.moc"
