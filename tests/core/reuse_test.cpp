#include "core/engine/cache/local_aggregation.h"
#include "core/engine/cache/max_timestamps.h"
#include "core/engine/simulator.h"
#include "core/engine/summary.h"
#include "core/query/record_edits.h"
#include "tests/core/random_scenario.h"
#include "tests/support/registry.h"

#include <QTest>

#include <random>

using namespace wmlab;

namespace {

/// A simulator that goes on from an empty input reads every row as it is, and so takes no shortcut.
Run rowByRow(const Scenario& scenario) {
    Simulator simulator;
    simulator.run(test::firstPartOf(scenario, 0));
    return simulator.run(scenario);
}

/// A busy stream with a long tail, values whose sum depends on their order, and for some seeds a clock far ahead.
Scenario busyStream(std::uint32_t seed, std::size_t records) {
    std::mt19937 dice(seed);
    Scenario scenario;
    scenario.settings.streams[0] = {
        .partitions = 3,
        .strategy = {.kind = seed % 2 == 0 ? StrategyKind::Bounded : StrategyKind::LegacyBounded,
                     .delay = seed % 3 * Millis{40},
                     .idleness = 300}};
    scenario.settings.stages[0] = {
        .size = 2000, .offset = seed % 7, .lateness = seed % 2 * Millis{500}, .keyed = seed % 5 != 0};
    for (std::size_t row = 0; row < records; ++row) {
        const auto at = static_cast<Millis>(row / 2);
        const Millis lag =
            seed % 4 == 3 && row == records / 2 ? -9000 : static_cast<Millis>(dice() % (dice() % 100 == 0 ? 5000 : 60));
        const auto partition = static_cast<std::uint16_t>(dice() % (row / 5000 % 4 == 3 ? 2 : 3));
        scenario.input.append({at,
                               at - lag,
                               dice() % 50 == 0 ? 1e17 : 0.1,
                               scenario.input.intern(std::to_string(dice() % 5)),
                               {seed % 3 == 2 ? kRebalanced : partition, 0, RecordKind::Event}});
    }
    return scenario;
}

EventLog rebuilt(const EventLog& log) {
    EventLog copy = log.withoutRecords();
    for (std::size_t row = 0; row < log.size(); ++row)
        copy.append(log[row]);
    return copy;
}

template <typename Rule>
std::size_t condensedPieces(const std::optional<Rule>& rule, const Scenario& scenario) {
    const CondensedInput<Rule> condensed(rule, Reading(scenario, {}), {}, {});
    return static_cast<std::size_t>(
        std::ranges::count_if(condensed.pieces(), [](const auto& piece) { return piece.items != nullptr; }));
}

} // namespace

/// What is kept between runs, and each shortcut, against a run that has neither.
class ReuseTest : public QObject {
    Q_OBJECT

private slots:
    void condensedInputsGiveTheRunOfTheRowsThemselves() {
        for (std::uint32_t seed = 0; seed < 12; ++seed) {
            const Scenario scenario = busyStream(seed, 150'000);
            QVERIFY(condensedPieces(MaxTimestamps::of(scenario.settings), scenario) > 2);
            QVERIFY(condensedPieces(LocalAggregation::of(scenario), scenario) >= 2);
            const Run run = simulate(scenario);
            QVERIFY(run.history().late.size() > 100);
            QVERIFY2(run == rowByRow(scenario), qPrintable(QString::number(seed)));
        }
        for (std::uint32_t seed = 0; seed < 1500; ++seed) {
            Scenario scenario = test::randomScenario(seed, 80);
            // Sums are added up beforehand only where the source sends no its own watermarks.
            for (std::size_t row = scenario.input.size(); seed % 2 == 0 && row-- > 0;) {
                if (!scenario.input[row].isEvent())
                    scenario.input.apply({{row}});
            }
            QVERIFY2(simulate(scenario) == rowByRow(scenario), qPrintable(QString::number(seed)));
        }
    }

    void anyChangeOfSettingsGivesTheRunFromScratch() {
        for (std::uint32_t seed = 0; seed < 200; ++seed) {
            Scenario scenario = test::randomScenario(seed, 60);
            Simulator simulator;
            for (std::uint32_t change = 0; change < 20; ++change) {
                const Run before = simulator.run(scenario);
                const Settings other = test::randomScenario(1000 * seed + change, 0).settings;
                Settings& settings = scenario.settings;
                switch ((seed + change * 7) % 10) {
                case 0: settings.stages = other.stages; break;
                case 1: settings.stages.back() = other.stages[0]; break;
                case 2: settings.streams[0].strategy = other.streams[0].strategy; break;
                case 3: settings.streams[0].partitions += 1; break;
                case 4: settings.until = scenario.until() + 3000; break;
                case 5: settings.finish = !settings.finish; break;
                case 6: settings.transit = other.transit; break;
                case 7: settings.time = other.time; break;
                case 8: settings.interval = other.interval; break;
                default: settings.start -= 70; break;
                }
                const Run fresh = simulate(scenario);
                QVERIFY2(simulator.run(scenario) == fresh, qPrintable(QString("%1, %2").arg(seed).arg(change)));
                QVERIFY(rerun(before, settings) == fresh);
            }
        }
    }

    void aChangeRerunsOnlyWhatDependsOnIt() {
        Scenario scenario = busyStream(1, 5000);
        scenario.settings.stages.push_back({});
        const Run first = simulate(scenario);
        Settings settings = scenario.settings;
        settings.zone = "Asia/Shanghai";
        settings.stages[1].size = 4000;
        const Run second = rerun(first, settings);
        QCOMPARE(&second.history(), &first.history());
        QVERIFY(second.atStage(1).history() != first.atStage(1).history());
        settings.stages[0].lateness = 0;
        QCOMPARE(&rerun(second, settings).source(), &first.source());
    }

    void anEditGivesTheLogAndTheRunFromScratchAndUndoes() {
        std::mt19937 dice(1);
        for (std::uint32_t seed = 0; seed < 40; ++seed) {
            Scenario scenario = seed < 4 ? busyStream(seed, 140'000) : test::randomScenario(seed, 2500);
            scenario.settings.until = scenario.until();
            Simulator simulator;
            simulator.run(scenario);
            const EventLog original = scenario.input;
            const std::size_t row = dice() % original.size();
            Record moved = original[row];
            moved.at = original.at()[dice() % original.size()];
            moved.ts += seed % 2 == 0 ? 70'000 : -3000;
            for (const RecordEdit& edit :
                 {replacementEdit(original, row, moved), RecordEdit{{row / 2, row + (row == 0 ? 1 : 0)}}}) {
                const RecordEdit undo = scenario.input.apply(edit);
                const EventLog fresh = rebuilt(scenario.input);
                QVERIFY(scenario.input.blocks() == fresh.blocks());
                QCOMPARE(scenario.input.eventCount(), fresh.eventCount());
                QVERIFY(simulator.run(scenario) == simulate({scenario.settings, fresh}));
                scenario.input.apply(undo);
                QVERIFY(scenario.input == original && scenario.input.blocks() == original.blocks());
            }
        }
    }

    void anEditCopiesOnlyTheChunkThatItChanges() {
        const EventLog before = busyStream(0, 5 * kChunkRows).input;
        EventLog after = before;
        Record moved = before[2 * kChunkRows + 100];
        moved.at += 500;
        after.apply(replacementEdit(before, 2 * kChunkRows + 100, moved));
        for (std::size_t chunk = 0; chunk < 5; ++chunk)
            QCOMPARE(&after.ts()[chunk * kChunkRows] == &before.ts()[chunk * kChunkRows], chunk != 2);
    }

    /// Enough live windows of one key to fill many blocks, each of which the order of arrival splits elsewhere.
    void shuffledEventsGiveTheResultsOfSortedOnes() {
        std::vector<Millis> times(20'000);
        std::ranges::generate(times, [time = Millis{0}, dice = std::mt19937(2)]() mutable {
            return time += static_cast<Millis>(dice() % 1500);
        });
        const auto firingsOf = [&](const Stage& stage) {
            Scenario scenario{{.finish = true, .stages = {stage}}};
            for (const Millis time : times)
                scenario.input.append({0, time, 1, scenario.input.intern("a")});
            const Run run = simulate(scenario);
            std::vector<std::pair<TimeWindow, std::uint32_t>> firings;
            firings.reserve(run.history().results.size());
            for (std::size_t index = 0; index < run.history().results.size(); ++index)
                firings.emplace_back(run.history().windows[run.history().results[index].window].bounds(),
                                     run.history().results[index].count);
            return firings;
        };
        for (const StageKind kind : {StageKind::Tumbling, StageKind::Sliding, StageKind::Session, StageKind::Timer}) {
            const Stage stage{.kind = kind, .size = 900, .slide = 300, .gap = 1000};
            std::ranges::sort(times);
            const auto inOrder = firingsOf(stage);
            QVERIFY(inOrder.size() > 5000);
            std::ranges::shuffle(times, std::mt19937(3));
            QVERIFY(firingsOf(stage) == inOrder);
        }
    }
};

WMLAB_TEST(ReuseTest)
#include "reuse_test.moc"
