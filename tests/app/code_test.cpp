#include "app/widgets/code_edit.h"
#include "app/widgets/message_bar.h"
#include "core/engine/summary.h"
#include "core/import/load.h"
#include "tests/app/lab.h"
#include "tests/support/registry.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTextBlock>

namespace wmlab::test {
namespace {

QString markedText(const CodeEdit& code) {
    QStringList lines;
    for (const int line : code.markedLines())
        lines << code.document()->findBlockByNumber(line - 1).text().trimmed();
    return lines.join(u'\n');
}

void typeText(Lab& lab, const QString& text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
    lab.settle();
}

} // namespace

/// The Flink code view, the export and the script editor.
class CodeTest : public QObject {
    Q_OBJECT

private slots:
    void theCodeMarksTheLineThatASliderChanges() {
        Lab lab;
        lab.clickTab("Flink code");
        auto& code = lab.find<CodeEdit>("flinkCode");
        QVERIFY(code.cursorForPosition({2, 8}).block().text().contains("For Flink 2.2"));
        QCOMPARE(markedText(code), "");
        lab.dragSlider("delaySlider", 20);
        QVERIFY(markedText(code).startsWith(".<Event>forBoundedOutOfOrderness("));
        QVERIFY(!markedText(code).contains("ofSeconds(5)"));
        lab.fill("lateness", "2 s");
        QCOMPARE(markedText(code), ".allowedLateness(Duration.ofSeconds(2))");
        QVERIFY(code.viewport()->rect().contains(code.cursorRect()));

        lab.clickTab("SQL");
        QVERIFY(lab.find<QLabel>("codeNotes").text().contains("no allowed lateness"));
        lab.fill("interval", "1 s");
        QCOMPARE(markedText(code), "SET 'pipeline.auto-watermark-interval' = '1 s';");
        lab.click(lab.find("copyCode"));
        QCOMPARE(QApplication::clipboard()->text(), code.toPlainText() + u'\n');

        lab.open("tests/flink/cases/teaching/event-time-timers.json");
        lab.clickTab("Flink code");
        QCOMPARE(code.toPlainText(), "");
        QVERIFY(code.placeholderText().contains("no timers"));
    }

    void theMenuExportsAJob() {
        Lab lab;
        const QTemporaryDir folder;
        lab.press(Qt::Key_J, Qt::ControlModifier);
        QTRY_VERIFY(QApplication::activeModalWidget() != nullptr && QApplication::activeWindow() != &lab.window);
        QTest::keyClicks(QApplication::focusWidget(), folder.path());
        QTest::keyClick(&lab.find("fileNameEdit"), Qt::Key_Return);
        QTRY_VERIFY(lab.window.messages().text().contains("README.md"));
        QVERIFY(loadFile(folder.filePath("watermark-job/src/main/resources/scenario.json")).scenario.input ==
                lab.document.scenario().input);
    }

    void aScriptIsNotExported() {
        Lab lab;
        lab.open("tests/flink/cases/scripts/periodic.json");
        lab.press(Qt::Key_J, Qt::ControlModifier);
        QVERIFY(lab.window.messages().text().contains("cannot run a Lua script"));
        QVERIFY(lab.window.findChild<QFileDialog*>() == nullptr);
    }

    void aScriptRerunsAsItIsTypedAndAnErrorKeepsTheLastRun() {
        Lab lab;
        auto& code = lab.find<CodeEdit>("script");
        QVERIFY(!code.isVisible());
        lab.open("tests/flink/cases/scripts/periodic.json");
        QVERIFY(code.isVisible());
        QVERIFY(!lab.document.isModified());
        const Settings opened = lab.document.settings();
        const Millis watermark = summarize(*lab.document.run()).watermark;

        lab.click(*code.viewport());
        lab.press(Qt::Key_End, Qt::ControlModifier);
        typeText(lab, "delay = delay +");
        QCOMPARE(markedText(code), "delay = delay +");
        QVERIFY(lab.find<QLabel>("scriptStatus").text().startsWith("Line 9: "));
        QCOMPARE(summarize(*lab.document.run()).watermark, watermark);

        typeText(lab, " -7");
        QCOMPARE(markedText(code), "");
        QCOMPARE(summarize(*lab.document.run()).watermark, watermark + 7);

        lab.press(Qt::Key_A, Qt::ControlModifier);
        lab.press(Qt::Key_Delete);
        QVERIFY(lab.find<QLabel>("scriptStatus").text().contains("no function onEvent"));
        typeText(lab, "while true do end");
        QTRY_VERIFY_WITH_TIMEOUT(lab.find<QLabel>("scriptStatus").text().contains("time limit"), 30'000);

        lab.press(Qt::Key_G, Qt::ControlModifier);
        lab.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(lab.document.settings() == opened);
        QCOMPARE(code.toPlainText().toStdString(), opened.streams[0].strategy.script);
    }

    void everyTemplateRuns() {
        Lab lab;
        lab.open("tests/flink/cases/scripts/periodic.json");
        QMenu& menu = *lab.find<QPushButton>("scriptTemplates").menu();
        QSet<QString> scripts;
        for (QAction* action : menu.actions()) {
            menu.popup({});
            menu.setActiveAction(action);
            QTest::keyClick(&menu, Qt::Key_Return);
            lab.settle();
            QVERIFY(!lab.document.runError());
            scripts << QString::fromStdString(lab.document.run()->settings().streams[0].strategy.script);
        }
        QCOMPARE(scripts.size(), 6);
    }
};

WMLAB_TEST(CodeTest)

} // namespace wmlab::test

#include "code_test.moc"
