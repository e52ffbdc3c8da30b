#include "core/base/parallel.h"
#include "core/engine/simulator.h"
#include "tests/core/random_scenario.h"
#include "tests/support/registry.h"

#include <QTest>

#include <condition_variable>
#include <future>
#include <mutex>
#include <set>
#include <thread>

using namespace wmlab;

namespace {

/// As std::latch, which with GCC 12 for Windows sometimes never wakes.
class Latch {
public:
    explicit Latch(int count) : m_count(count) {}

    void countDown() {
        const std::scoped_lock lock(m_mutex);
        --m_count;
        m_changed.notify_all();
    }

    void wait() {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_count == 0; });
    }

    void arriveAndWait() {
        countDown();
        wait();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    int m_count;
};

} // namespace

/// `./dev tsan` runs these under the thread sanitizer.
class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThreadCount(0); }

    void theRunDoesNotDependOnTheThreadCount() {
        std::set<StageKind> seen;
        for (std::uint32_t seed = 0; seen.size() < 4; ++seed) {
            const Run sample = simulate(test::randomScenario(seed, 100));
            if (sample.steps().size() < 10 || !seen.insert(sample.settings().stages.front().kind).second)
                continue;
            // More than two slices, so that the sources and the operator work at once.
            const Scenario scenario = test::randomScenario(seed, 620'000);
            setThreadCount(1);
            const Run alone = simulate(scenario);
            setThreadCount(4);
            QVERIFY(alone.history().results.size() > 1000);
            QVERIFY(simulate(scenario) == alone);
        }
    }

    void norDoesAScheduleOrALongHistory() {
        Scenario windowForEach;
        windowForEach.settings.finish = true;
        constexpr std::size_t kWindows = 11 * kChunkRows;
        for (Millis at = 0; at < Millis{kWindows}; ++at)
            windowForEach.input.append({at, at * kHour, 1, windowForEach.input.intern("a")});
        std::vector<Scenario> scenarios{windowForEach};
        for (std::uint32_t seed = 0; seed < 6; ++seed)
            scenarios.push_back(test::randomSchedule(seed, 3 * kChunkRows));
        for (const Scenario& scenario : scenarios) {
            setThreadCount(1);
            const Run alone = simulate(scenario);
            setThreadCount(4);
            QVERIFY(simulate(scenario) == alone);
        }
        QCOMPARE(simulate(windowForEach).history().results.size(), kWindows);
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

    void nestedLoopsDoEachIndexOnceWithinTheThreadCount() {
        for (const unsigned threads : {1U, 2U, 5U}) {
            setThreadCount(threads);
            std::vector<int> done(std::size_t{6} * 6 * 6);
            std::atomic<unsigned> working = 0;
            std::atomic<bool> crowded = false;
            parallelFor(6, [&](std::size_t outer) {
                parallelFor(6, [&](std::size_t middle) {
                    parallelFor(6, [&](std::size_t inner) {
                        if (++working > threads)
                            crowded = true;
                        ++done[(outer * 6 + middle) * 6 + inner];
                        std::this_thread::sleep_for(std::chrono::microseconds(100));
                        --working;
                    });
                });
            });
            QCOMPARE(std::ranges::count(done, 1), std::ssize(done));
            QVERIFY(!crowded);
        }
    }

    void loopsReuseThreadsAndTheCallerTakesTheFirstIndex() {
        setThreadCount(2);
        const std::thread::id caller = std::this_thread::get_id();
        int newThreads = 0;
        for (int round = 0; round < 1000; ++round) {
            Latch both(2);
            bool callerWasFirst = false;
            parallelFor(2, [&](std::size_t index) {
                // The system hands a thread's id on to the next, so a thread is known by a mark of its own.
                thread_local bool known = false;
                if (index == 0)
                    callerWasFirst = std::this_thread::get_id() == caller;
                else if (!std::exchange(known, true))
                    ++newThreads;
                both.arriveAndWait();
            });
            QVERIFY(callerWasFirst);
        }
        QVERIFY(newThreads < 100);
    }

    void blockedJobsHoldUpNoOtherWork() {
        constexpr int kJobs = 8;
        setThreadCount(2);
        const auto started = std::make_shared<Latch>(2 * kJobs);
        const auto release = std::make_shared<Latch>(1);
        for (int job = 0; job < kJobs; ++job) {
            runInBackground([=] {
                parallelFor(2, [&](std::size_t) {
                    started->countDown();
                    release->wait();
                });
            });
        }
        started->wait();
        // This returns only if it is given a second thread.
        Latch both(2);
        std::array<std::thread::id, 2> threads;
        parallelFor(2, [&](std::size_t index) {
            threads.at(index) = std::this_thread::get_id();
            both.arriveAndWait();
        });
        release->countDown();
        QVERIFY(threads[0] != threads[1]);
    }
};

WMLAB_TEST(ThreadsTest)
#include "threads_test.moc"
