#include "app/document/recovery/recovery.h"
#include "app/window/files/recovery_offer.h"
#include "core/engine/summary.h"
#include "core/formats/scenario_file.h"
#include "tests/app/lab.h"
#include "tests/support/registry.h"

#include <QBuffer>
#include <QDir>
#include <QJsonDocument>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace wmlab::test {

/// The files in released-0.1 came from that version: it saved the scenario, left the recovery copy of the same work,
/// and shipped the lesson. Users keep such files, so these are never made again.
class ReleasedTest : public QObject {
    Q_OBJECT

    static QString released(const QString& name) { return "tests/app/released-0.1/" + name; }

    /// Saving it again must give all that the released scenario holds, and nothing else.
    static void compareWithReleased(const Scenario& scenario) {
        QFile file(sourcePath(released("scenario.json")));
        QBuffer saved;
        QVERIFY(file.open(QIODevice::ReadOnly) && saved.open(QIODevice::WriteOnly));
        writeScenario(scenario, saved);
        QCOMPARE(scenario.input.size(), 5U);
        QCOMPARE(QJsonDocument::fromJson(saved.data()).toJson(), QJsonDocument::fromJson(file.readAll()).toJson());
    }

private slots:
    void aScenarioOpensWhole() {
        Lab lab;
        lab.open(released("scenario.json"));
        compareWithReleased(lab.document.run()->scenario());
    }

    void aRecoveryCopyOpensWhole() {
        Lab lab;
        Recovery recovery(lab.document);
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
        QVERIFY(QFile::copy(sourcePath(released("recovery.journal")), folder.filePath("left.journal")));
        offerRecovery(recovery, lab.window);
        lab.click(*lab.find<QMessageBox>("recovery").defaultButton());
        compareWithReleased(lab.document.run()->scenario());
        QCOMPARE(lab.document.name(), "orders.json");
        QCOMPARE(lab.document.path(), "orders.json");
    }

    void aLessonOpensWhole() {
        Lab lab;
        lab.open(released("lesson.json"));
        LessonPlayer& player = lab.workspace.lessons;
        QTRY_VERIFY(player.isOpen());
        QCOMPARE(player.lesson().title.in("zh"), "16. 迟到数据的处理");
        const std::vector<LessonStep>& steps = player.lesson().steps;
        QCOMPARE(steps.size(), 5U);
        QCOMPARE(steps[0].page.scenario.input.size(), 9U);
        QVERIFY(steps[0].page.text.in("en").contains("fired at 6.2 s, counting 3."));
        QCOMPARE(steps[1].page.control, "lateness");
        QCOMPARE(steps[1].prediction->right, 2U);
        QCOMPARE(steps[2].prediction->right, 1U);
        QCOMPARE(steps[3].page.view, "dataflow");
        QCOMPARE(steps[4].task->change, "lateness");
        while (!player.isAtEnd())
            player.next();
        lab.settle();
        QCOMPARE(lab.document.run()->lateness(), 4001);
        QCOMPARE(summarize(*lab.document.run()).late, 0U);
    }
};

WMLAB_TEST(ReleasedTest)

} // namespace wmlab::test

#include "released_test.moc"
