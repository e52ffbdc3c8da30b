#include "app/document/baseline.h"
#include "app/document/recovery/journal.h"
#include "app/panels/plot/view_area.h"
#include "app/panels/why/card.h"
#include "app/panels/why/diagnosis_panel.h"
#include "app/panels/why/explanation_cards.h"
#include "core/sql/loading.h"
#include "tests/app/lab.h"
#include "tests/support/registry.h"

#include <QClipboard>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTemporaryDir>
#include <QTest>

namespace wmlab::test {

class SqlTest : public QObject {
    Q_OBJECT

    static void settleAll(Lab& lab) {
        lab.settle();
        QTRY_VERIFY(!lab.find<ExplanationCards>().isBusy() && !lab.find<DiagnosisPanel>().isBusy() &&
                    !lab.document.baseline().isBusy());
        lab.settle();
    }

    static void openDialogWith(Lab& lab, const QString& script) {
        QGuiApplication::clipboard()->setText(script);
        lab.press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(lab.find("sqlDialog").isVisible());
    }

private slots:
    void aPastedTemporalJoinWithAQuietTableIsExplainedAndFixed() {
        Lab lab;
        const QString script = readSqlFile(sourcePath("tests/sql/jobs/temporal.sql"));
        openDialogWith(lab, script);
        lab.click(lab.find("useSql"));
        settleAll(lab);
        Lab::activate(lab.window);
        lab.click(lab.find("console"));
        lab.type("eur 0 1.1 s=1");
        for (int second = 10; second <= 90; second += 10) {
            lab.type("/wait 9s");
            lab.type(QString("eur %1").arg(second));
        }
        settleAll(lab);
        QCOMPARE(lab.document.run()->history().join.matches.size(), 0U);
        const QString cause = lab.find<Card>("worstProblemCard").text();
        QVERIFY2(cause.contains("rates", Qt::CaseInsensitive) && cause.contains("idle-timeout"), qPrintable(cause));

        lab.click(lab.find("fix"));
        settleAll(lab);
        lab.clickTab("Matches");
        QCOMPARE(lab.rows("pairsTable").size(), 8);
        lab.window.views().showView("code");
        const QString shown = lab.find<QPlainTextEdit>("flinkCode").toPlainText();
        QVERIFY2(shown.contains("SELECT o.amount * r.rate") && shown.contains("idle-timeout"), qPrintable(shown));
    }

    void aFilteredJobIsCalledIncompleteUntilTheSimplerJobIsChosen() {
        Lab lab;
        openDialogWith(
            lab, "CREATE TABLE t (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka');\n"
                 "SELECT k FROM t WHERE k <> 'bot' GROUP BY k, TUMBLE(ts, INTERVAL '10' SECOND)");
        QVERIFY(lab.find<QPlainTextEdit>("sqlNotes").toPlainText().startsWith("Incomplete"));
        lab.click(lab.find("useSql"));
        settleAll(lab);
        Lab::activate(lab.window);
        lab.click(lab.find("console"));
        for (const char* line : {"a 1", "a 12", "a 25", "bot 3"})
            lab.type(line);
        settleAll(lab);
        QVERIFY(lab.find("incomplete").isVisible());
        QVERIFY(lab.find("incomplete").findChild<QLabel*>()->text().contains("k <> 'bot'"));
        QVERIFY(lab.find("tally").accessibleName().endsWith("– dropped"));

        lab.click(lab.find("useSimplerJob"));
        settleAll(lab);
        QVERIFY(!lab.find("incomplete").isVisible());
        QVERIFY(lab.find("tally").accessibleName().endsWith("1 dropped"));
        lab.document.undoStack().undo();
        QVERIFY(lab.find("incomplete").isVisible());
    }

    void theRecoveryCopyHasNoSecret() {
        Lab lab;
        openDialogWith(lab, readSqlFile(sourcePath("tests/sql/jobs/secrets-everywhere.sql")));
        lab.click(lab.find("useSql"));
        settleAll(lab);
        const QTemporaryDir folder;
        RecoveryJournal journal(folder.filePath("journal"));
        journal.write({lab.document.scenario()});
        const QByteArray copy = contentsOf(folder.filePath("journal"));
        QVERIFY(copy.contains("token_type = 'click'") && !copy.contains("SECRET"));
    }

    void aQueryThatIsNotModelledCannotBeUsed() {
        Lab lab;
        openDialogWith(lab, "CREATE TABLE t (k STRING);\nSELECT k, COUNT(*) FROM t GROUP BY k");
        QVERIFY(!lab.find("useSql").isEnabled());
        QVERIFY(lab.find<QLabel>("sqlVerdict").text().contains("line 2", Qt::CaseInsensitive));
    }

    void oneSwitchPinsTheOtherApi() {
        Lab lab;
        lab.find<QAction>("apis").trigger();
        settleAll(lab);
        QVERIFY(lab.document.baseline().compared() != nullptr);
        QCOMPARE(lab.document.baseline().compared()->before->settings().api, Api::Sql);
        QCOMPARE(lab.document.settings().api, Api::DataStream);
    }
};

WMLAB_TEST(SqlTest)

} // namespace wmlab::test

#include "sql_test.moc"
