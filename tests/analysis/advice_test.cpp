#include "core/analysis/advice/advice.h"
#include "core/analysis/advice/delay_model.h"
#include "core/engine/summary.h"
#include "core/text/input_error.h"
#include "tests/analysis/support.h"

#include <QTest>

#include <random>

using namespace wmlab;
using namespace wmlab::test;

namespace {

Summary summaryAt(const Scenario& scenario, Millis delay) {
    return summarize(simulate({withDelay(scenario.settings, delay), scenario.input}));
}

} // namespace

class AdviceTest : public QObject {
    Q_OBJECT

private slots:
    void meetsTheTargetAndNoShorterDelayDoes() {
        QVERIFY(holdsForAnySeed(8, [](std::uint32_t seed) {
            const Scenario scenario = smallScenario(seed);
            const std::size_t allowed = seed % 3;
            const Advice advice = advise(simulate(scenario), {allowed});
            RC_ASSERT(advice.delay.has_value() == advice.reason.isEmpty());
            for (const DelayPoint& point : advice.curve)
                RC_ASSERT(point.late > allowed || (advice.delay && point.delay >= *advice.delay));
            if (!advice.delay)
                return;
            RC_ASSERT(summaryAt(scenario, *advice.delay).late == advice.late);
            RC_ASSERT(advice.late <= allowed);
            RC_ASSERT(*advice.delay == 0 || summaryAt(scenario, *advice.delay - 1).late > allowed);
        }));
    }

    void theCountAtAnyDelayIsTheEngines() {
        QVERIFY(holdsForAnySeed(8, [](std::uint32_t seed) {
            const Scenario scenario = smallScenario(seed);
            DelayModel model(simulate(scenario), {});
            for (const Millis delay : {0, 1, 1999, 2000, 30'001})
                RC_ASSERT(model.lateAt(delay) == summaryAt(scenario, delay).late);
        }));
    }

    void aLongInputHasExactCountsAndCloseWaits() {
        Scenario scenario{Settings::forNewInput()};
        scenario.settings.streams[0].partitions = 3;
        scenario.settings.stages.front().gap = 40;
        std::mt19937 random(1);
        const KeyId key = scenario.input.intern("a");
        for (Millis at = 0; at < 4'000'000; at += 10)
            scenario.input.append({at, at - static_cast<Millis>(random() % 3000), 0, key});
        for (const StageKind kind : {StageKind::Tumbling, StageKind::Session}) {
            scenario.settings.stages.front().kind = kind;
            const Advice advice = advise(simulate(scenario), LateTarget::parse("0.1%"));
            QCOMPARE(advice.waitsEstimated, kind == StageKind::Tumbling);
            QVERIFY(summaryAt(scenario, advice.delay.value() - 1).late > 400);
            const DelayPoint point = *std::ranges::find(advice.curve, *advice.delay, &DelayPoint::delay);
            const Summary summary = summaryAt(scenario, point.delay);
            QCOMPARE(point.late, summary.late);
            QVERIFY(point.late <= 400);
            QVERIFY(std::abs(point.meanWait.value() / summary.meanWait.value() - 1) < 0.05);
        }
    }

    void saysWhyNoDelayIsEnough() {
        Scenario scenario = typed("/watermark 50; a 1");
        Advice advice = advise(simulate(scenario), {});
        QVERIFY(!advice.delay);
        QVERIFY(advice.reason.contains("its own watermarks"));

        scenario = typed("a 12; a 1");
        scenario.settings.streams[0].strategy.kind = StrategyKind::Monotonous;
        advice = advise(simulate(scenario), {});
        QVERIFY(!advice.delay);
        QVERIFY(advice.reason.contains("2.001 s"));
    }

    void readsTargetsExactly() {
        QCOMPARE(LateTarget::parse("29%").allowedAmong(100), 29U);
        QCOMPARE(LateTarget::parse(" .5 %").allowedAmong(399), 1U);
        QCOMPARE(LateTarget::parse("１％").allowedAmong(9600), 96U);
        QCOMPARE(LateTarget::parse("12").allowedAmong(5), 12U);
        for (const char* bad : {"", "%", "-1", "0.5", "101%", "few"})
            QVERIFY_THROWS_EXCEPTION(InputError, LateTarget::parse(bad));
    }
};

WMLAB_TEST(AdviceTest)
#include "advice_test.moc"
