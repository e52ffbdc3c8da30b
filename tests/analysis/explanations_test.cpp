#include "core/analysis/advice/advice.h"
#include "core/analysis/compare/comparison.h"
#include "core/analysis/diagnosis/assumptions.h"
#include "core/analysis/explain/event_fixes.h"
#include "core/analysis/explain/waiting.h"
#include "tests/analysis/support.h"

#include <QRegularExpression>
#include <QTest>

using namespace wmlab;
using namespace wmlab::test;

class ExplanationsTest : public QObject {
    Q_OBJECT

private slots:
    void aStepShowsItsArithmetic() {
        const Explanation explanation = explainStep(simulate(typed("a 1; a 15")), 1);
        QCOMPARE(explanation.title, "The watermark rose to 9.999 s");
        QVERIFY(explanation.sentences[0].startsWith("Event a 15, which arrived on partition 0 at 1 s"));
        QVERIFY(explanation.sentences[1].contains("15 s − 5 s − 1 ms = 9.999 s"));
    }

    void aFiringSaysHowLongItWaited() {
        const Explanation explanation = explainResult(simulate(typed("a 1; a 11; a 15")), 0);
        QCOMPARE(explanation.title, "Window [0 s, 10 s) fired");
        QCOMPARE(explanation.sentences.last(), "It waited 1.2 s after event a 11, the first event later than its end.");
    }

    void aDroppedEventNamesTheIdlePartitionAndItsRemedies() {
        Scenario scenario = typed("a 1 p=1; a 2 p=0; /wait 5s; a 17 p=0; a 3 p=1");
        scenario.settings.streams[0].strategy.idleness = 2000;
        const Run run = simulate(scenario);
        const QString text = paragraph(explainRecord(run, 3).sentences);
        QVERIFY2(text.contains("[0 s, 10 s) had closed at 7.2 s") && text.contains("Partition 1 was idle"),
                 qPrintable(text));
        QStringList labels;
        for (const EventFix& fix : fixesForDroppedEvent(run, 3))
            labels << fix.label;
        QCOMPARE(labels,
                 QStringList({"Idleness timeout 7.6 s", "Watermark delay 7.001 s", "Allowed lateness 2.001 s"}));
    }

    void aLaterStageAndAnEarlyFiringSayWhereTheyComeFrom() {
        Scenario scenario = typed("a 1; a 2; a 3; a 40");
        scenario.settings.stages = {{.trigger = {TriggerKind::Count, 2}}, {.size = 20'000}};
        const Run run = simulate(scenario);
        const Explanation early = explainResult(run, 0);
        QCOMPARE(early.title, "Window [0 s, 10 s) fired early");
        QCOMPARE(early.sentences.last(), "Event a 2 brought its trigger's count to 2.");
        QVERIFY(!firstWaiting(run, 1000));
        QVERIFY(explainWindow(run, 0, scenario.until()).sentences.last().contains("give no result"));
        QVERIFY(explainRecord(run.atStage(1), 0).sentences[0].contains("window [0 s, 10 s) in operator 0"));
        QVERIFY(paragraph(explainResult(run.atStage(1), 0).sentences).contains("Event a 40, which arrived on"));
    }

    void eachFixIsTheSmallestThatKeepsTheEvent() {
        QVERIFY(holdsForAnySeed(8, [](std::uint32_t seed) {
            const Run run = simulate(smallScenario(seed)).atStage(seed % 3);
            if (run.history().late.empty())
                return;
            const std::size_t row = run.history().late.back();
            const auto keeps = [&](const Settings& settings) {
                return simulate({settings, run.scenario().input}).atStage(run.stageIndex()).fateOf(row) !=
                       Fate::Dropped;
            };
            const std::vector<EventFix> fixes = fixesForDroppedEvent(run, row);
            RC_ASSERT(!fixes.empty());
            for (const EventFix& fix : fixes) {
                RC_ASSERT(keeps(fix.settings));
                Settings less = fix.settings;
                if (fix.label.startsWith("Allowed lateness")) {
                    --less.stages[run.stageIndex()].lateness;
                } else if (fix.label.startsWith("Idleness")) {
                    const Millis timeout =
                        parseDuration(fix.label.section(u' ', 2, 3).remove(u' ').remove(u',').replace("min", "m"));
                    for (Stream& stream : less.streams) {
                        if (stream.strategy.idleness == timeout)
                            --*stream.strategy.idleness;
                    }
                } else if (const Millis delay = *currentDelay(less); delay > 0) {
                    less = withDelay(less, delay - 1);
                }
                RC_ASSERT(less == fix.settings || !keeps(less));
            }
        }));
    }

    void everythingInAnyRunHasWholeSentences() {
        QVERIFY(holdsForAnySeed(3, [](std::uint32_t seed) {
            const Run run = simulate(smallScenario(seed)).atStage(seed % 3);
            const bool scripted = std::ranges::any_of(
                run.settings().streams, [](const Stream& s) { return s.strategy.kind == StrategyKind::Script; });
            const auto check = [&](const Explanation& explanation) {
                // One of the random keys ends in "=%1".
                static const QRegularExpression unfilled(R"((?<!=)%\d|9223372036)");
                const QString text = explanation.title + paragraph(explanation.sentences);
                RC_ASSERT(!explanation.sentences.isEmpty());
                RC_ASSERT(!text.contains(unfilled));
                // Blaming a script is what is left when no record explains a watermark.
                RC_ASSERT(scripted || !text.contains("script"));
            };
            for (std::size_t row = 0; row < run.input().size(); ++row)
                check(explainRecord(run, row));
            for (std::size_t step = 0; step < run.steps().size(); ++step)
                check(explainStep(run, step));
            for (std::size_t result = 0; result < run.history().results.size(); ++result)
                check(explainResult(run, result));
            for (std::uint32_t window = 0; window < run.history().windows.size(); ++window)
                check(explainWindow(run, window, run.input().at()[run.input().size() / 2]));
        }));
    }

    void secondsShowWhatHappensWithoutMultiplying() {
        Scenario scenario = typed("a 1700000000; a 1700000020");
        scenario.origin.unit = TimeUnit::Seconds;
        const UnmultipliedRun slow = withoutMultiplying(simulate(scenario)).value();
        QCOMPARE(slow.scenario.input.ts()[1], 1'700'000'020);
        QVERIFY(slow.text.contains("multiply by 1,000") && slow.text.contains("Results go from 1 to 0."));
        scenario.origin.unit = TimeUnit::Milliseconds;
        QVERIFY(!withoutMultiplying(simulate(scenario)));
    }

    void aComparisonPairsEventsAndWindows() {
        const Scenario scenario = typed("a 1; b 2; a 15; a 3; a 30");
        const Run before = simulate(scenario);
        const Run after = simulate({withDelay(scenario.settings, 6000), scenario.input});
        const Comparison comparison = compare(before, after);
        QCOMPARE(comparison.changedRows, std::vector<std::uint32_t>{3});
        QCOMPARE(comparison.saved, 1U);
        QCOMPARE(comparison.windows.size(), 4U);
        QCOMPARE(comparison.changedWindows.size(), 2U);
        QCOMPARE(after.history().windows[comparison.windows[0].after].count, 2U);

        // Without two of its events, the rows shift and the keys are numbered anew.
        const Comparison edited = compare(before, simulate(typed("/wait 1s; b 2; /wait 1s; a 3; a 30")));
        QCOMPARE(edited.changedRows, std::vector<std::uint32_t>{1});
        QCOMPARE(std::ranges::count(edited.windows, kNone, &WindowPair::after), 1);
        QCOMPARE(std::ranges::count(edited.windows, kNone, &WindowPair::before), 0);
    }
};

WMLAB_TEST(ExplanationsTest)
#include "explanations_test.moc"
