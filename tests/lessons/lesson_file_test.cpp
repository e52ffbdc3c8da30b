#include "core/io/input_error.h"
#include "core/io/load.h"
#include "core/io/typed_lines.h"
#include "core/lessons/durations.h"
#include "core/lessons/lesson_file.h"
#include "core/lessons/task.h"
#include "tests/support/registry.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryFile>
#include <QTest>

namespace wmlab::test {
namespace {

/// A lesson of these steps. With no delay, `a 12` fires [0 s, 10 s) and `a 8` is dropped. Quotes are written ' here.
QByteArray lessonOf(const QByteArray& steps) {
    return QByteArray("{'input': [{'at': 0, 'key': 'a', 'ts': 1000}, {'at': 1000, 'key': 'a', 'ts': 12000},"
                      "{'at': 2000, 'key': 'a', 'ts': 8000}], 'until': 3000, 'lesson': {'title': 'T', 'steps': [" +
                      steps + "]}}")
        .replace('\'', '"');
}

Scenario typed(Scenario scenario, std::initializer_list<const char*> lines) {
    for (const char* line : lines)
        applyTypedLine(scenario, parseTypedLine(line));
    return scenario;
}

} // namespace

class LessonFileTest : public QObject {
    Q_OBJECT

private slots:
    void figuresComeFromEachPagesRun() {
        const Lesson lesson = readLesson(lessonOf("{'text': '{late} {watermark} {count 0 a} {ts 2:ms} {fate 2} { x }'},"
                                                  "{'text': '{late} {watermark} {delay:s}', 'stream': {'strategy': "
                                                  "{'delay': 2500}}}, {'text': '{watermark} {delay}', 'at': 0}"));
        QCOMPARE(lesson.steps[0].page.text.in("en"), "1 11.999 s 1 8000 dropped { x }");
        QCOMPARE(lesson.steps[1].page.text.in("en"), "0 9.499 s 2.500");
        QCOMPARE(lesson.steps[2].page.text.in("en"), "Long.MIN_VALUE 2.5 s");
    }

    void aMissingLanguageFallsBack() {
        const Lesson lesson =
            readLesson(lessonOf("{'text': 'one'}, {'text': {'zh-CN': '二'}}, {'text': {'en': 'three', 'zh': ''}}"));
        QCOMPARE(lesson.steps[0].page.text.in("zh"), "one");
        QCOMPARE(lesson.steps[1].page.text.in("en"), "二");
        QCOMPARE(lesson.steps[2].page.text.in("zh"), "three");
    }

    void theRunChoosesTheRightAnswer() {
        for (const auto& [delay, right] : {std::pair{"0", 1U}, {"5000", 0U}}) {
            const Lesson lesson = readLesson(
                lessonOf(QByteArray("{'text': '?', 'predict': {'answer': '{late}', 'choices': [0, {'is': 1, 'en': "
                                    "'one'}]}, 'reveal': {'text': '!', 'stream': {'strategy': {'delay': ") +
                         delay + "}}}}"));
            QCOMPARE(lesson.steps[0].prediction->right, right);
        }
    }

    void aDurationTaskIsExactAndCannotBeDodged() {
        const LessonStep step =
            readLesson(lessonOf("{'text': '?', 'task': {'change': 'delay', 'goal': {'late': 0}, 'best': 'least'},"
                                "'reveal': {'text': '!', 'stream': {'strategy': {'delay': 2001}}}}"))
                .steps[0];
        const Scenario& start = step.page.scenario;
        const auto with = [&](const QString& name, Millis value) {
            return judge(*step.task, start, {withDuration(start.settings, name, value), start.input});
        };
        QCOMPARE(with("delay", 0), TaskState::Untried);
        QCOMPARE(with("delay", 2000), TaskState::GoalMissed);
        QCOMPARE(with("delay", 2001), TaskState::Solved);
        QCOMPARE(with("delay", 2002), TaskState::NotBest);
        QCOMPARE(with("size", kMinute), TaskState::OtherChange);
        QCOMPARE(judge(*step.task, start, {step.reveal->scenario.settings}), TaskState::OtherChange);
    }

    void aTypingTaskIsExactAndCannotBeDodged() {
        const LessonStep step =
            readLesson(lessonOf("{'text': '?', 'task': {'change': 'events', 'goal': {'firings 10000': 1}, 'best': "
                                "'least'}, 'reveal': {'text': '!', 'type': ['a 20']}}"))
                .steps[0];
        const auto after = [&](std::initializer_list<const char*> lines) {
            return judge(*step.task, step.page.scenario, typed(step.page.scenario, lines));
        };
        QCOMPARE(after({"a 19.999"}), TaskState::GoalMissed);
        QCOMPARE(after({"a 19.999", "b 20"}), TaskState::Solved);
        QCOMPARE(after({"a 20.001"}), TaskState::NotBest);
        QCOMPARE(after({"/end"}), TaskState::OtherChange);
        QCOMPARE(after({"/watermark 19.999"}), TaskState::OtherChange);
    }

    void aMistakeIsNamedByItsPath_data() {
        QTest::addColumn<QByteArray>("steps");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* steps, const char* message) {
            QTest::newRow(message) << QByteArray(steps) << QString("lesson.steps") + message;
        };
        row("", ": Give from 1 to 100");
        row("3", "[0]: This must be an object");
        row("{}", "[0].text: A lesson needs");
        row("{'text': true}", "[0].text: This must be text");
        row("{'text': 'x'}, {'text': {'zh': '{lat}'}}", "[1].text.zh: “lat” is not a figure");
        row("{'text': '{ts 3}'}", "[0].text: The input has no record 3");
        row("{'text': '{count 5}'}", "[0].text: No such window");
        row("{'text': '{firedAt 10000}'}", "[0].text: “firedAt 10000” has not happened");
        row("{'text': '{input 1}'}", "[0].text: There is no partition");
        row("{'text': 'x', 'veiw': 'lag'}", "[0].veiw: A lesson has no such field");
        row("{'text': 'x', 'view': 'plot'}", "[0].view: “plot” is not known");
        row("{'text': 'x', 'at': 9000}", "[0].at: The run lasts from 0 to 3000");
        row("{'text': 'x', 'type': ['a 1', 'a soon']}", "[0].type[1]: ");
        row("{'text': 'x', 'input': [{'at': 0}]}", "[0]: input[0]");
        row("{'text': 'x', 'settings': {'operator': {'size': 0}}}", "[0].settings: operator.size: ");
        row("{'text': 'x', 'stream': {'strategy': {'kind': 'script', 'script': 'x ='}}}", "[0]: ");
        row("{'text': 'x', 'point': {'event': -1}}", "[0].point.event: The input has no record");
        row("{'text': 'x', 'point': {'watermark': 0}}", "[0].point.watermark: No watermark");
        row("{'text': 'x', 'predict': {}}", "[0].reveal: A lesson needs");
        row("{'text': 'x', 'predict': {'answer': '{late}', 'choices': [2, 3]}, 'reveal': {'text': 'y'}}",
            "[0].predict.choices: The answer is “1”");
        row("{'text': 'x', 'task': {'change': 'delay', 'goal': {'late': 0}}, 'reveal': {'text': 'y'}}",
            "[0].task.goal.late: The solution in “reveal” gives “1”");
        row("{'text': 'x', 'task': {'change': 'delay', 'goal': {'late': 0}, 'best': 'least'},"
            "'reveal': {'text': 'y', 'stream': {'strategy': {'delay': 5000}}}}",
            "[0].reveal: This solution is not the best");
    }

    void aMistakeIsNamedByItsPath() {
        QFETCH(const QByteArray, steps);
        QFETCH(const QString, message);
        try {
            readLesson(lessonOf(steps));
            QFAIL("It was accepted.");
        } catch (const InputError& error) {
            QCOMPARE(error.message().left(message.size()), message);
        }
    }

    void aFileFromNotepadReads() {
        const QString text = lessonOf("{'text': '水位线'}");
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE}) {
            QTemporaryFile file;
            QVERIFY(file.open());
            file.write(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text));
            file.close();
            QVERIFY(holdsLesson(file.fileName()));
            QCOMPARE(loadLesson(file.fileName()).steps[0].page.text.in("zh"), "水位线");
        }
    }

    void aKeyNamedLessonIsNoLesson() {
        QTemporaryFile file;
        QVERIFY(file.open());
        file.write(R"({"input": [{"at": 0, "key": "lesson", "ts": 1}]})");
        file.close();
        QVERIFY(!holdsLesson(file.fileName()));
    }

    void builtInLessonsAreScenariosToo() {
        const QFileInfoList files = QDir(sourcePath("resources/lessons")).entryInfoList(QDir::Files);
        QCOMPARE(files.size(), 17);
        for (const QFileInfo& file : files)
            QVERIFY(loadFile(file.filePath(), {}).scenario == loadLesson(file.filePath()).steps[0].page.scenario);
    }

    void theManualsExampleIsALesson() {
        QFile manual(sourcePath("docs/lessons.md"));
        QVERIFY(manual.open(QIODevice::ReadOnly));
        const QString example = QString(manual.readAll()).section("```json", 1, 1).section("```", 0, 0);
        QCOMPARE(readLesson(example.toUtf8()).steps.back().reveal->text.in("en"), "The least delay is 2.001 s.");
    }
};

WMLAB_TEST(LessonFileTest)

} // namespace wmlab::test

#include "lesson_file_test.moc"
