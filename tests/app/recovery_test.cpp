#include "app/document/recovery/recovery.h"
#include "app/window/files/recovery_offer.h"
#include "tests/app/lab.h"
#include "tests/support/registry.h"

#include <QAbstractButton>
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace wmlab::test {
namespace {

/// Set for the copy of this program that is to be killed, to the folder that both use.
constexpr const char* kVictim = "WMLAB_TEST_VICTIM";

QFileInfoList journals() {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery")
        .entryInfoList({"*.journal"});
}

std::size_t recordsKept() {
    return journals().isEmpty() ? 0 : RecoveryJournal::read(journals().front().filePath()).scenario.input.size();
}

void answer(Lab& lab, QMessageBox::ButtonRole role) {
    auto& question = lab.find<QMessageBox>("recovery");
    for (QAbstractButton* button : question.buttons()) {
        if (question.buttonRole(button) == role) {
            lab.click(*button);
            return;
        }
    }
}

void addLines(Scenario& scenario, int count) {
    for (int index = 0; index < count; ++index)
        applyTypedLine(scenario, parseTypedLine("k" + std::to_string(scenario.input.size() % 5) + " 15 2.5 p=1"));
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void typedWorkOutlivesAKill() {
        if (qEnvironmentVariableIsSet(kVictim)) {
            qputenv("XDG_DATA_HOME", qgetenv(kVictim));
            Lab lab;
            const Recovery recovery(lab.document);
            lab.fill("interval", "70ms");
            lab.click(lab.find("console"));
            for (const char* line : {"a 1", "b 2", "a 15"})
                lab.type(line);
            QTest::qWait(60'000);
            return;
        }
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(kVictim, qEnvironmentVariable("XDG_DATA_HOME"));
        QProcess victim;
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"recovery", QTest::currentTestFunction()});
        QTRY_COMPARE_WITH_TIMEOUT(recordsKept(), 3U, 60'000);
        QVERIFY2(!JournalLock::abandoned(), "A running program's work is its own.");
        victim.kill();
        QVERIFY(victim.waitForFinished());
        {
            Lab lab;
            Recovery recovery(lab.document);
            const QString old = journals().front().filePath();
            offerRecovery(recovery, lab.window);
            answer(lab, QMessageBox::AcceptRole);
            QCOMPARE(lab.document.scenario().input.size(), 3U);
            QCOMPARE(typedLineFor(lab.document.scenario().input, 1), "b 2");
            QCOMPARE(lab.document.settings().interval, 70);
            QVERIFY(lab.document.isModified());
            QTRY_VERIFY(!QFile::exists(old));
            QCOMPARE(recordsKept(), 3U);
        }
        QVERIFY(journals().isEmpty());
    }

    void aLiveStreamOutlivesAKillUntilDiscarded() {
        QProcess program;
        program.start(WMLAB_PROGRAM, {"-"});
        program.write("a 1\na 2\n");
        QTRY_COMPARE_WITH_TIMEOUT(recordsKept(), 2U, 60'000);
        program.write("a 3\n");
        QTRY_COMPARE(recordsKept(), 3U);
        program.kill();
        QVERIFY(program.waitForFinished());

        Lab lab;
        Recovery recovery(lab.document);
        offerRecovery(recovery, lab.window);
        answer(lab, QMessageBox::RejectRole);
        QCOMPARE(recordsKept(), 3U);
        QTRY_VERIFY(lab.window.findChild<QMessageBox*>() == nullptr);
        offerRecovery(recovery, lab.window);
        answer(lab, QMessageBox::DestructiveRole);
        QVERIFY(journals().isEmpty());
        QVERIFY(lab.document.isExample());
    }

    void savedWorkIsNotKept() {
        Lab lab;
        const Recovery recovery(lab.document);
        lab.type("a 1");
        QTRY_COMPARE(recordsKept(), 1U);
        lab.document.markSaved(lab.document.scenario(), {"saved.json"});
        QTRY_VERIFY(journals().isEmpty());
    }

    void theJournalGrowsByWhatChanged() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("work");
        RecoveryJournal journal(path);
        UnsavedWork work{{Settings::forNewInput()}, "name", {"path"}};
        addLines(work.scenario, 2000);
        journal.write(work);
        const UnsavedWork first = work;
        const qint64 size = QFileInfo(path).size();
        work.scenario.settings.stages.front().size = kMinute;
        addLines(work.scenario, 1);
        journal.write(work);
        const qint64 added = QFileInfo(path).size() - size;
        QVERIFY(added > 0 && added < 1000);
        QVERIFY(RecoveryJournal::read(path).scenario == work.scenario);

        for (qint64 cut = size + added - 1; cut >= size; --cut) {
            QVERIFY(QFile::resize(path, cut));
            const Scenario torn = RecoveryJournal::read(path).scenario;
            QVERIFY(torn.input.startsWith(first.scenario.input) && work.scenario.input.startsWith(torn.input));
            QVERIFY(torn.until() >= torn.lastArrival());
        }
        QVERIFY(RecoveryJournal::read(path).scenario == first.scenario);

        work.scenario = withoutEvents(work.scenario);
        addLines(work.scenario, 2);
        journal.write(work);
        QVERIFY(RecoveryJournal::read(path).scenario == work.scenario);
    }
};

WMLAB_TEST(RecoveryTest)

} // namespace wmlab::test

#include "recovery_test.moc"
