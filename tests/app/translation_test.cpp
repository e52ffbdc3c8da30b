#include "app/window/language.h"
#include "app/window/window_owner.h"
#include "tests/support/registry.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenuBar>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

namespace wmlab::test {

class TranslationTest : public QObject {
    Q_OBJECT

    static QStringList placeholders(const QString& text) {
        static const QRegularExpression placeholder("%L?(\\d+|n)");
        QStringList found;
        for (const QRegularExpressionMatch& match : placeholder.globalMatch(text))
            found << match.captured(1);
        found.sort();
        found.removeDuplicates();
        return found;
    }

private slots:
    void cleanup() { chooseLanguage("en"); }

    void everySentenceOfTheSourceIsInChinese() {
#ifdef Q_OS_WIN
        QSKIP("lupdate runs on the machine that builds.");
#endif
        const QTemporaryDir folder;
        QFile catalogue(folder.filePath("wmlab_zh_CN.ts"));
        QVERIFY(QFile::copy(WMLAB_SOURCE_DIR "/resources/translations/wmlab_zh_CN.ts", catalogue.fileName()));
        QProcess lupdate;
        lupdate.setWorkingDirectory(WMLAB_SOURCE_DIR);
        lupdate.start(WMLAB_LUPDATE,
                      {"-silent", "-I", ".", "-no-obsolete", "app", "core", "-ts", catalogue.fileName()});
        QVERIFY(lupdate.waitForFinished(120'000));
        // It warns of a sentence whose context it cannot tell, which would stay English. It also trips over a constant
        // of a std:: type above a function, and then loses the namespace. Tr and Control are in none.
        QCOMPARE(QString(lupdate.readAllStandardError()).remove(QRegularExpression(".*namespace/class ::std\n")), "");

        QVERIFY(catalogue.open(QIODevice::ReadOnly));
        const QRegularExpression lostNamespace("<name>(?!wmlab::|Tr<|Control<).*");
        QCOMPARE(lostNamespace.match(catalogue.peek(catalogue.size())).captured(), "");
        QStringList faults;
        QString source;
        int sentences = 0;
        for (QXmlStreamReader xml(&catalogue); !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            if (xml.name() == u"source") {
                source = xml.readElementText();
            } else if (xml.name() == u"translation") {
                ++sentences;
                const bool unfinished = xml.attributes().value("type") == u"unfinished";
                const QString text = xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed();
                if (unfinished || text.isEmpty() || placeholders(text) != placeholders(source))
                    faults << source;
            }
        }
        QVERIFY(sentences > 500);
        QVERIFY2(faults.isEmpty(), qPrintable("Run ./dev translate, and translate:\n" + faults.join(u'\n')));
    }

    void theMenuSwitchesTheLanguageAndKeepsTheWork() {
        Workspace workspace;
        const WindowOwner owner(workspace);
        QVERIFY(QTest::qWaitForWindowActive(&owner.window()));
        // As an input method delivers it.
        QInputMethodEvent typed;
        typed.setCommitString("北京 15");
        QCoreApplication::sendEvent(QApplication::focusWidget(), &typed);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);

        QTest::keyClick(owner.window().menuBar(), Qt::Key_V, Qt::AltModifier);
        for (const QString& entry : {QString("Language 语言"), QString("简体中文")}) {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QVERIFY(menu);
            for (int step = 0; step < 40 && (!menu->activeAction() || menu->activeAction()->text() != entry); ++step)
                QTest::keyClick(menu, Qt::Key_Down);
            QCOMPARE(menu->activeAction()->text(), entry);
            QTest::keyClick(menu, Qt::Key_Return);
        }
        QTRY_VERIFY(owner.window().menuBar()->actions().first()->text().startsWith("文件"));
        QCOMPARE(workspace.document.scenario().input.keyName(0), "北京");
        QVERIFY(workspace.document.undoStack().canUndo());
    }
};

WMLAB_TEST(TranslationTest)

} // namespace wmlab::test

#include "translation_test.moc"
