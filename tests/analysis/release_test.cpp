#include "core/analysis/release.h"
#include "tests/analysis/support.h"

#include <QTest>

using namespace wmlab;
using namespace wmlab::test;

namespace {

/// Judged by a whole run, and not by the watermark alone as the search does.
bool fires(const Run& run, const Waiting& waiting, const Release& release) {
    const Run after = simulate(withRelease(run.scenario(), release));
    const Window& window = after.history().windows[waiting.window];
    return window.firstFiring != kNone && window.bounds() == waiting.bounds;
}

/// The size of the smallest set of far-off events that fires the window, by trying every set.
std::optional<std::size_t> fewestByTrial(const Run& run, const Waiting& waiting) {
    const Generators generators(run.settings());
    std::optional<std::size_t> fewest;
    for (unsigned set = 0; set < 1U << generators.size(); ++set) {
        Release release;
        for (std::size_t index = 0; index < generators.size(); ++index) {
            const Lane& input = generators[index];
            if ((set >> index & 1U) != 0) {
                release.push_back({input.stream, partitionFeeding(input),
                                   run.settings().streams[input.stream].strategy.key.value_or("unused"),
                                   waiting.needs + kDay});
            }
        }
        if ((!fewest || release.size() < *fewest) && fires(run, waiting, release))
            fewest = release.size();
    }
    return fewest;
}

Release releaseOf(const Scenario& scenario) {
    const Run run = simulate(scenario);
    return findRelease(run, firstWaiting(run, scenario.until()).value()).value();
}

} // namespace

class ReleaseTest : public QObject {
    Q_OBJECT

private slots:
    void isTheFewestEventsWithTheLowestTimestamps() {
        QVERIFY(holdsForAnySeed(20, [](std::uint32_t seed) {
            const Run run = simulate(smallScenario(seed));
            const std::optional<Waiting> waiting = firstWaiting(run, run.scenario().until());
            if (!waiting || Generators(run.settings()).size() > 7)
                return;
            const std::optional<Release> release = findRelease(run, *waiting);
            const std::optional<std::size_t> fewest = fewestByTrial(run, *waiting);
            RC_ASSERT(release.has_value() == fewest.has_value());
            if (!release)
                return;
            RC_ASSERT(release->size() == *fewest);
            RC_ASSERT(fires(run, *waiting, *release));
            for (std::size_t index = 0; run.settings().time == TimeCharacteristic::Event && index < *fewest; ++index) {
                Release lower = *release;
                --lower[index].ts;
                RC_ASSERT(fires(run, *waiting, lower) == lower[index].anyTimestamp);
            }
        }));
    }

    void atThePlayheadIsAsIfTheInputStoppedThere() {
        QVERIFY(holdsForAnySeed(5, [](std::uint32_t seed) {
            const Run whole = simulate(smallScenario(seed));
            const Millis at = whole.input().at()[whole.input().size() / 2];
            if (at == whole.scenario().until())
                return;
            Scenario part = firstPartOf(whole.scenario(), whole.input().rowsUpTo(at));
            part.settings.until = at;
            part.settings.finish = false;
            const Run run = simulate(part);
            const auto textOf = [at](const Run& of) {
                const std::optional<Waiting> waiting = firstWaiting(of, at);
                if (!waiting)
                    return std::string();
                return paragraph(explainWaiting(of, *waiting).sentences
                                 << releaseText(of, *waiting, findRelease(of, *waiting)))
                    .toStdString();
            };
            RC_ASSERT(textOf(whole) == textOf(run));
        }));
    }

    void doesNotExtendItsSession() {
        Scenario scenario = typed("a 1");
        scenario.settings.stages.front().kind = StageKind::Session;
        Strategy& strategy = scenario.settings.streams[0].strategy;
        strategy.delay = 0;
        QCOMPARE(releaseOf(scenario)[0].key, "other");
        QCOMPARE(releaseOf(scenario)[0].ts, 6000);
        strategy = {.kind = StrategyKind::Punctuated, .key = "a"};
        QCOMPARE(releaseOf(scenario)[0].key, "a");
        QCOMPARE(releaseOf(scenario)[0].ts, 6001);
    }

    void followsAScript() {
        Scenario scenario = typed("a 1");
        scenario.settings.streams[0].strategy = {
            .kind = StrategyKind::Script,
            .script = "function onEvent(e, t, out) out:emitWatermark(t // 2) end function onPeriodicEmit() end"};
        QCOMPARE(releaseOf(scenario)[0].ts, 19998);
    }

    void reachesThousandsOfPartitions() {
        Scenario scenario = typed("a 20 p=7; a 1 p=0");
        scenario.settings.streams[0].partitions = 5000;
        QCOMPARE(releaseOf(scenario).size(), 4999U);
    }
};

WMLAB_TEST(ReleaseTest)
#include "release_test.moc"
