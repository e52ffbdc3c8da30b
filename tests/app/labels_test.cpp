#include "app/panels/plot/view_area.h"
#include "app/panels/why/card.h"
#include "app/render/time_plot/time_plot_painter.h"
#include "app/render/view_kinds.h"
#include "core/import/layouts/typed/typed_lines.h"
#include "tests/app/lab.h"
#include "tests/support/registry.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBuffer>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QSvgGenerator>
#include <QXmlStreamReader>

namespace wmlab::test {
namespace {

/// Lines apart by "; ", with a delay of 2 s.
Scenario typedScenario(const QString& lines, const std::function<void(Settings&)>& change = {}) {
    Scenario scenario{Settings::forNewInput()};
    scenario.settings.streams[0].strategy.delay = 2 * kSecond;
    for (const QString& line : lines.split("; "))
        applyTypedLine(scenario, parseTypedLine(line.toStdString()));
    if (change)
        change(scenario.settings);
    return scenario;
}

/// What a view wrote, a line at a time, and what it offers to the mouse.
struct Written {
    QStringList lines;
    HitMap hits;

    bool has(const QString& part) const { return !lines.filter(part).isEmpty(); }
    QByteArray all() const { return lines.join(" | ").toUtf8(); }
};

Written writtenBy(const QString& view, const Run& run, const std::function<void(ViewState&)>& change = {},
                  Millis at = kMaxWatermark) {
    ViewState state{{1100, 640}, Theme::of(paletteFor(false), QApplication::font())};
    if (change)
        change(state);
    Written written;
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(state.size);
    QPainter painter(&svg);
    viewKind(view).paint(painter, run, state, {std::min(at, run.scenario().until())}, written.hits);
    painter.end();
    for (QXmlStreamReader xml(buffer.data()); !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            written.lines << xml.readElementText();
    }
    return written;
}

void addUnkeyedStage(Settings& settings) {
    settings.stages.push_back({.size = 20 * kSecond, .keyed = false});
}

} // namespace

/// What the views say.
class LabelsTest : public QObject {
    Q_OBJECT

private slots:
    void anEarlyFiringIsMarkedOnItsWindow() {
        const Run run = simulate(typedScenario("a 1; a 2; a 3; a 4; a 25", [](Settings& settings) {
            settings.stages[0].trigger = {.kind = TriggerKind::Count, .count = 3};
        }));
        const Written timeline = writtenBy("timeline", run);
        QVERIFY2(timeline.has("early result") && timeline.hits.placeOf({Item::Kind::Result, 0}), timeline.all());
        for (const char* view : {"timeline", "number-line"}) {
            const Written whole = writtenBy(view, run);
            QVERIFY2(whole.has("fired early") && whole.has("count 3"), whole.all());
            // The fourth event is in no result.
            QVERIFY2(whole.has("no final result") && !whole.has("count 4"), whole.all());
            QVERIFY(!writtenBy(view, run, {}, 1500).has("fired early"));
        }
    }

    void aWindowThatNeverFiresDoesNotReadAsFired() {
        const Scenario scenario = typedScenario("a 1; a 2; a 25", [](Settings& settings) {
            settings.stages[0].trigger = {.kind = TriggerKind::Count, .count = 3};
        });
        for (const char* view : {"timeline", "number-line"}) {
            const Written written = writtenBy(view, simulate(scenario));
            QVERIFY2(written.has("closed") && !written.has("fired"), written.all());
        }
        Lab lab;
        lab.document.open({scenario});
        lab.settle();
        QCOMPARE(lab.rows("windowsTable").front(), "a | [0 s, 10 s) | 2 | closed");
        QVERIFY(!lab.rows("transcript").filter("Window [0 s, 10 s) closes for key a with no final result").isEmpty());
    }

    void dataflowDrawsEachStageWithTheWatermarkOnItsEdge() {
        const Run run = simulate(typedScenario("a 1; b 2; a 14; b 25", [](Settings& settings) {
            addUnkeyedStage(settings);
            settings.stages.push_back({.kind = StageKind::Session, .parallelism = 3});
        }));
        for (std::size_t stage = 0; stage < run.stageCount(); ++stage) {
            const Written written = writtenBy("dataflow", run.atStage(stage));
            for (const char* line : {"partition 0", "Operator 0", "results 3 · dropped 0", "Operator 1",
                                     "Tumbling window 20 s", "results 1 · dropped 0", "Operator 2, with 3 subtasks"})
                QVERIFY2(written.lines.contains(line), written.all());
            QCOMPARE(written.lines.count("watermark 22.999 s"), 3);
        }
    }

    void eventsAreNamedWhereThereIsRoom() {
        const Written few =
            writtenBy("timeline", simulate(typedScenario("Mary 2; Bob 4; Mary 7; Bob 15; Bob 8; Mary 17")));
        for (const char* line :
             {"Mary 2", "Bob 4", "Mary 7", "Bob 15", "Bob 8: dropped", "Mary 17", "Mary fires: count 2"})
            QVERIFY2(few.lines.contains(line), few.all());
        QStringList lines;
        for (int second = 0; second < 200; ++second)
            lines << QString("a %1").arg(second);
        const Run crowd = simulate(typedScenario(lines.join("; ")));
        const Written many = writtenBy("timeline", crowd, [](ViewState& state) {
            state.selection = {Item::Kind::Record, 90};
        });
        QCOMPARE(many.lines.filter(QRegularExpression("^a \\d+$")), QStringList("a 90"));
        // Of twenty windows, only the one that waits has a name.
        QCOMPARE(many.lines.filter("[").size(), 1);
        QVERIFY2(many.has("[190 s, 200 s)"), many.all());
    }

    void colourTellsWhatVaries() {
        const Run keys = simulate(typedScenario("Mary 2; Bob 4"));
        const Run both = simulate(typedScenario("Mary 2 p=0; Bob 4 p=1; Bob 5 p=0"));
        QVERIFY(writtenBy("timeline", keys).lines.contains("Bob") &&
                !writtenBy("timeline", both).lines.contains("Bob"));
        QCOMPARE(Colouring(both, {}).ofRecord(2), Colouring(both, {}).ofRecord(0));
        Lab lab;
        lab.document.open({both.scenario()});
        lab.settle();
        lab.choose("colourBy", "colour: key");
        const Colouring chosen(both, lab.document.colourBy());
        QVERIFY(chosen.ofRecord(2) == chosen.ofRecord(1) && chosen.ofRecord(2) != chosen.ofRecord(0));
    }

    void eachOfAFewKeysHasARowOfItsOwnResults() {
        const Written written = writtenBy("number-line", simulate(typedScenario("Ann 1; Bob 2; Bob 3; Cy 4; Ann 15")));
        QVERIFY2(written.lines.contains("Ann") && written.lines.contains("Cy") && !written.has("count 4"),
                 written.all());
        QCOMPARE(written.lines.count("fired · count 1"), 2);
        QCOMPARE(written.lines.count("fired · count 2"), 1);
    }

    void theFirstWatermarkRisesThroughTheWindowsThatItFires() {
        const Run run =
            simulate(typedScenario("a 1; a 25; /wait 70s", [](Settings& settings) { settings.interval = kMinute; }));
        TimePlotPainter plot(false);
        QImage image(1100, 640, QImage::Format_RGB32);
        QPainter painter(&image);
        HitMap hits;
        plot.paint(painter, run, {image.size(), Theme::of(paletteFor(false), QApplication::font())},
                   {run.scenario().until()}, hits);
        QCOMPARE(hits.at(plot.axes().point(kMinute, 15 * kSecond), 1), (Item{Item::Kind::Step, 0}));
    }

    void processingTimeIsDrawnOnTheOperatorsClock() {
        const Run run = simulate(typedScenario("a 1; a 2", [](Settings& settings) {
            settings.time = TimeCharacteristic::Processing;
            settings.transit = 100 * kSecond;
            settings.until = 12 * kSecond;
        }));
        const Written written = writtenBy("timeline", run);
        QVERIFY2(written.lines.contains("110 s") && written.lines.contains("112 s") && !written.has("watermark"),
                 written.all());
    }

    void aLongWaitIsRoundedAndExactOnHover() {
        Scenario scenario = typedScenario("a 1; a 10; /wait 8h; a 15");
        Lab lab;
        lab.document.open({scenario});
        lab.settle();
        lab.document.select({Item::Kind::Result, 0});
        Card& card = lab.find<Card>("selectedCard");
        QTRY_VERIFY2(card.text().contains("It waited 8 h after event a 10, the first"), qPrintable(card.text()));
        QVERIFY(std::ranges::any_of(card.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->toolTip().contains("8 h is exactly 8 h 1.2 s");
        }));
    }

    void aScreenReaderHearsEveryControlAndTheViewsSummary() {
        Lab lab;
        lab.document.open({typedScenario("a 1 p=0; b 2 p=1; a 24 p=0; b 15 p=1")});
        for (const ViewKind& kind : viewKinds()) {
            lab.window.views().showView(kind.id);
            lab.settle();
        }
        QCOMPARE(lab.find("timeline").accessibleDescription(),
                 "At 4 s. Events: 4. Results: 2. Dropped: 0. Open: 2. Watermark: 12.999 s, held back by partition 1.");
        QStringList nameless;
        for (QWidget* control : lab.window.findChildren<QWidget*>()) {
            // A part of a control, such as a spin box's field, goes by that control's name.
            const bool isPart =
                control->focusProxy() != nullptr || control->parentWidget()->inherits("QComboBoxPrivateContainer");
            // A lesson's buttons get their text with the lesson.
            const bool hasText =
                qobject_cast<QAbstractButton*>(control) != nullptr &&
                (!control->property("text").toString().isEmpty() || control->objectName().startsWith("lesson"));
            if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->isVisibleTo(control->parentWidget()) &&
                !isPart && !hasText && control->accessibleName().isEmpty())
                nameless << QString("%1 %2").arg(control->metaObject()->className(), control->objectName());
        }
        QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join(", ")));
    }

    void aLaterStageHasNoLanes() {
        const Run run = simulate(typedScenario("a 1 p=0; b 2 p=1; a 24 p=0; b 25 p=1", addUnkeyedStage));
        const Written first = writtenBy("timeline", run);
        QVERIFY2(first.has("partition 1") && first.has("holds back the watermark"), first.all());
        const Written second = writtenBy("timeline", run.atStage(1));
        QVERIFY2(!second.has("partition") && !second.has("holds back the watermark"), second.all());
        QVERIFY2(second.has("These events are the results of operator 0.") && second.has("count 2"), second.all());
    }

    void theKeyFilterKeepsTheWindowsOfAStageThatIsNotKeyed() {
        const Scenario scenario = typedScenario("a 1; b 2; b 3; a 25; a 45", [](Settings& settings) {
            settings.stages[0].keyed = false;
            addUnkeyedStage(settings);
        });
        for (const char* view : {"timeline", "number-line"}) {
            const Written written = writtenBy(view, simulate(scenario), [](ViewState& state) { state.key = 1; });
            QVERIFY2(written.has("count 3") && !written.has("\"\""), written.all());
            QVERIFY(written.hits.placeOf({Item::Kind::Record, 1}) && !written.hits.placeOf({Item::Kind::Record, 0}));
        }
        Lab lab;
        lab.document.open({scenario});
        lab.settle();
        lab.fill("keyFilter", "b");
        QCOMPARE(lab.document.keyFilter(), std::optional<KeyId>(1));
        QVERIFY(!lab.rows("transcript").filter("Window [0 s, 10 s) fires: 3 events").isEmpty());
        // Its results have no keys to choose from.
        lab.click(lab.find("stageBox1"));
        QVERIFY(!lab.document.keyFilter() && !lab.find("keyFilter").isEnabled());
    }
};

WMLAB_TEST(LabelsTest)

} // namespace wmlab::test

#include "labels_test.moc"
