#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/engine/sources/script.h"
#include "tests/support/registry.h"

#include <QTest>

#include <thread>

using namespace wmlab;
using Kind = RunError::Kind;

namespace {

Scenario scenarioWith(const QString& script) {
    Scenario scenario;
    scenario.settings.streams[0] = {
        .placement = Placement::Operator,
        .strategy = {.kind = StrategyKind::Script, .delay = 70, .script = script.toStdString()}};
    scenario.input.append({100, 1000, 2.5, scenario.input.intern("abc")});
    return scenario;
}

/// `body` is line 2.
QString onEvent(const QString& body) {
    return "function onEvent(event, timestamp, output)\n" + body + "\nend\nfunction onPeriodicEmit(output) end";
}

Millis watermarkOf(const QString& body) {
    return simulate(scenarioWith(onEvent(body))).watermarkAt(kMaxWatermark);
}

/// Does whatever it is told when a watermark comes.
struct CallingOutput final : WatermarkOutput {
    explicit CallingOutput(std::function<void()> what) : call(std::move(what)) {}
    void emitWatermark(Millis /*watermark*/) override { call(); }
    void markIdle() override {}
    std::function<void()> call;
};

void callOnEvent(const QString& body, ScriptBudget& budget, CallingOutput output) {
    const Strategy strategy{.kind = StrategyKind::Script, .script = onEvent(body).toStdString()};
    const Millis clock = 0;
    Script script(strategy, 0, clock, budget);
    const Scenario scenario = scenarioWith({});
    script.makeGenerator()->onEvent({scenario.input, 0, RecordKind::Event, 0, 0, 0}, output);
}

std::optional<RunError> errorOf(const QString& script) {
    try {
        simulate(scenarioWith(script));
    } catch (const RunError& error) {
        return error;
    }
    return std::nullopt;
}

} // namespace

class ScriptTest : public QObject {
    Q_OBJECT

private slots:
    void seesTheEventTheDelayAndTheClock() {
        QCOMPARE(watermarkOf("output:emitWatermark(timestamp - delay + now() + #event.key + event.value * 2)"), 1038);
    }

    void endsAtItsBounds_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<Kind>("kind");
        QTest::newRow("endless loop") << "while true do end" << Kind::ScriptTooSlow;
        QTest::newRow("catches its own error")
            << "while true do pcall(function() while true do end end) end" << Kind::ScriptTooSlow;
        QTest::newRow("loop in a handler") << "xpcall(error, function() while true do end end)" << Kind::ScriptTooSlow;
        QTest::newRow("slow string pattern")
            << "string.rep('a', 5000):find(string.rep('a*', 20) .. 'b')" << Kind::ScriptTooSlow;
        QTest::newRow("costly pattern after a bracket")
            << "('[' .. string.rep('a', 5000)):find('%[' .. string.rep('a*', 20) .. ']')" << Kind::ScriptTooSlow;
        QTest::newRow("long library call") << "table.move({}, 1, 1 << 50, 2)" << Kind::ScriptTooSlow;
        QTest::newRow("slow instructions")
            << "local a, b = ('x'):rep(1 << 22), ('x'):rep(1 << 22) while a == b do end" << Kind::ScriptTooSlow;
        QTest::newRow("too many watermarks")
            << "for n = 1, 1 << 60 do output:emitWatermark(n) end" << Kind::ScriptEmitsTooMuch;
        QTest::newRow("memory hog") << "local t = {} while true do t[#t + 1] = {} end" << Kind::ScriptTooBig;
        QTest::newRow("doubling string") << "local s = 'x' while true do s = s .. s end" << Kind::ScriptTooBig;
        QTest::newRow("caught memory error")
            << "while true do pcall(string.rep, 'x', 1 << 30) end" << Kind::ScriptTooBig;
    }

    void endsAtItsBounds() {
        QFETCH(QString, body);
        QFETCH(Kind, kind);
        const std::optional<RunError> error = errorOf(onEvent(body));
        QVERIFY(error);
        QCOMPARE(error->kind, kind);
    }

    void timeOffTheProcessorCostsNothing() {
        ScriptBudget budget{.time = std::chrono::milliseconds(20)};
        int emitted = 0;
        callOnEvent("for n = 1, 3 do output:emitWatermark(n) for i = 1, 1000 do end end", budget, CallingOutput([&] {
                        std::this_thread::sleep_for(std::chrono::milliseconds(30));
                        ++emitted;
                    }));
        QCOMPARE(emitted, 3);
    }

    void runningOutOfMemoryIsNotTheScriptsError() {
        ScriptBudget budget;
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, callOnEvent("pcall(output.emitWatermark, output, 1)", budget,
                                                             CallingOutput([] { throw std::bad_alloc(); })));
    }

    void everydayPatternsAreWithinTheBounds() {
        QCOMPARE(
            watermarkOf(
                "output:emitWatermark(select(6, ('2024-05-16T10:00:07.123Z'):match('^(%d+)%-(%d+)%-(%d+)T(%d+):(%d+):(%d+)')) + 0)"),
            7);
        QCOMPARE(
            watermarkOf(
                "output:emitWatermark(#('550e8400-e29b-41d4-a716-446655440000'):match('^[a-f0-9]+%-%x+%-%x+%-%x+%-%x+$'))"),
            36);
    }

    void hasNoFilesProcessesOrModules() {
        for (const QString name :
             {"io", "os", "require", "package", "load", "loadfile", "dofile", "debug", "print", "string.dump"})
            QCOMPARE(watermarkOf("output:emitWatermark(" + name + " == nil and 1 or 2)"), 1);
    }

    void anErrorNamesItsLine_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        QTest::newRow("opens a file") << onEvent("io.open('notes.txt')") << 2 << "'io'";
        QTest::newRow("syntax") << onEvent("\n\nlocal = 1") << 4 << "expected";
        QTest::newRow("while loading") << "\n\nerror('no good')" << 3 << "no good";
        QTest::newRow("fraction") << onEvent("output:emitWatermark(1.5)") << 2 << "integer";
        QTest::newRow("dot for colon") << onEvent("output.emitWatermark(1)") << 2 << "emitWatermark";
        QTest::newRow("inside the library") << onEvent("\ntable.insert({}, 5, 1)") << 3 << "out of bounds";
        QTest::newRow("binary chunk") << "\x1bLua" << 0 << "binary";
        QTest::newRow("missing method") << "function onEvent() end" << 0 << "onPeriodicEmit";
    }

    void anErrorNamesItsLine() {
        QFETCH(QString, script);
        QFETCH(int, line);
        QFETCH(QString, words);
        const std::optional<RunError> error = errorOf(script);
        QVERIFY(error);
        QCOMPARE(error->line, line);
        QVERIFY2(QString::fromStdString(error->detail).contains(words), error->detail.c_str());
    }

    void isRepeatable() {
        const QString random = "output:emitWatermark(math.random(1 << 40))";
        const Millis first = watermarkOf(random);
        QVERIFY(first > 0);
        QCOMPARE(watermarkOf(random), first);
        QCOMPARE(
            watermarkOf(
                "local n = 0 for _, v in pairs {d = 4, b = 2, e = 5, a = 1, c = 3} do n = n * 10 + v end output:emitWatermark(n)"),
            12345);
        QCOMPARE(watermarkOf("output:emitWatermark(tostring({}) == tostring({}) and 1 or 2)"), 1);
    }
};

WMLAB_TEST(ScriptTest)
#include "script_test.moc"
