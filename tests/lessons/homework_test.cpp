#include "core/lessons/attempts.h"
#include "core/lessons/grading.h"
#include "core/lessons/homework.h"
#include "core/lessons/lesson_file.h"
#include "core/lessons/scenario_change.h"
#include "core/text/input_error.h"
#include "tests/lessons/small_lesson.h"
#include "tests/support/registry.h"
#include "tests/support/strict_csv.h"

#include <QBuffer>
#include <QDir>
#include <QTemporaryDir>
#include <QTest>

namespace wmlab::test {
namespace {

/// The rows after the heading, each with its cells from the second on apart by |.
QStringList gradesOf(const Lesson& lesson, const QByteArrayList& files) {
    const QTemporaryDir folder;
    QStringList paths;
    for (const QByteArray& text : files) {
        QFile file(paths.emplace_back(folder.filePath(QString("%1, final.json").arg(paths.size()))));
        if (file.open(QIODevice::WriteOnly))
            file.write(text);
    }
    QBuffer csv;
    csv.open(QIODevice::WriteOnly);
    writeGrades(lesson, paths, csv);
    QStringList rows;
    for (const QStringList& cells : strictCsv(csv.data()).mid(1))
        rows << cells.mid(1).join(u'|');
    return rows;
}

QByteArray answersOf(QByteArray list, const QByteArray& more = "'student': 'Li'") {
    return list.prepend("{'title': 'T', " + more + ", 'answers': [").append("]}").replace('\'', '"');
}

} // namespace

class HomeworkTest : public QObject {
    Q_OBJECT

private slots:
    void theCopyHoldsNoAnswer() {
        const Lesson lesson = readLesson(lessonOf(kThreeQuestions));
        const QByteArray file = lessonJson(homeworkOf(lesson));
        for (const char* secret : {"SECRET", "2001", "2.001", "reveal", "answer", "\"is\""})
            QVERIFY2(!file.contains(secret), secret);
        const Lesson copy = readLesson(file);
        QVERIFY(copy == homeworkOf(lesson));
        QCOMPARE(copy.steps.size(), 2U);
        QVERIFY(stepsLeftOutText(lesson, copy).endsWith(": 3."));
    }

    void everyBuiltInTaskHasASliderAndIsGradedEitherWay() {
        for (const QFileInfo& file : QDir(sourcePath("resources/lessons")).entryInfoList(QDir::Files)) {
            const Lesson lesson = loadLesson(file.filePath());
            const Lesson copy = readLesson(lessonJson(homeworkOf(lesson)));
            for (const LessonStep& step : lesson.steps) {
                if (!step.task)
                    continue;
                const auto given = std::ranges::find(copy.steps, step.number, &LessonStep::number);
                QVERIFY2(given != copy.steps.end(), qPrintable(file.fileName()));
                JsonFields change(changeBetween(given->page.scenario, step.reveal->scenario), {});
                QCOMPARE(judge(step, applyChange(step.page.scenario, change, {})).state, TaskState::Solved);
                for (const LessonStep* asked : {&step, &*given}) {
                    QList<TaskState> states;
                    for (const SliderStop& stop : sliderStops(*asked)) {
                        states << stop.judgement.state;
                        // What the page saves for a position is graded as the page said.
                        QVERIFY2(judge(step, attemptFrom(step, stop.value)).state == stop.judgement.state,
                                 qPrintable(file.fileName() + ": " + stop.value));
                    }
                    QCOMPARE(states.count(TaskState::Untried), 1);
                    QVERIFY2(!asked->reveal || states.contains(TaskState::Solved), qPrintable(file.fileName()));
                    QVERIFY(!states.contains(TaskState::OtherChange));
                }
            }
        }
    }

    void answersAreRunAndMarked() {
        const Lesson lesson = readLesson(lessonOf(kThreeQuestions));
        QCOMPARE(
            gradesOf(
                lesson,
                {answersOf("{'step': 1, 'choice': 'B'}, {'step': 2, 'value': '2.001'}, {'step': 3, 'choice': 'a'}"),
                 answersOf("{'step': 1, 'choice': 'A'}, {'step': 2, 'value': '２ s'}"),
                 answersOf("{'step': 2, 'value': '2001 ms'}", "'homework': true"),
                 answersOf("{'step': 2, 'settings': {'operator': {'size': 60000}}}"),
                 answersOf("{'step': 2, 'value': '3s', 'isRight': true}")}),
            QStringList(
                {"Li|3|3|right|right|right||",
                 "Li|0|3|wrong|wrong|unanswered|Step 1: The choice was A, and the answer is B. Step 2: One event is still dropped.|",
                 "|1|2|unanswered|right|||",
                 "Li|0|3|unanswered|wrong|unanswered|Step 2: That changes more than the task allows.|",
                 "Li|0|3|unanswered|wrong|unanswered|Step 2: That works, but a smaller value works too. Type the exact value.|"}));
    }

    void aBadFileHasItsRowAndStopsNoOther() {
        const QStringList rows =
            gradesOf(readLesson(lessonOf(kThreeQuestions)),
                     {"{", lessonOf(kThreeQuestions), answersOf("").replace("\"T\"", "\"U\""),
                      answersOf("{'step': 1, 'choice': 'B', 'asked': '0'}"), answersOf("{'step': 9, 'choice': 'B'}"),
                      "\xEF\xBB\xBF" + answersOf("{'step': 2, 'value': 'soon'}", "'student': '=1+1,\\u0022李\\n'")});
        const QStringList causes{"JSON", "not a file of answers", "answers to “U”", "Step 1 has changed",
                                 "Step 9 has changed"};
        for (qsizetype index = 0; index < causes.size(); ++index)
            QVERIFY2(rows[index].startsWith("|||||||") && rows[index].contains(causes[index]), qPrintable(rows[index]));
        QVERIFY2(rows.back().startsWith("'=1+1,\"李\n|0|3|unanswered|wrong|unanswered|Step 2: “soon” is not"),
                 qPrintable(rows.back()));
    }

    void theCopyCannotGrade() {
        QVERIFY_THROWS_EXCEPTION(InputError, gradesOf(homeworkOf(readLesson(lessonOf(kThreeQuestions))), {}));
    }

    void savedFilesOfVersion1StillOpen() {
        const Lesson lesson = loadLesson(sourcePath("tests/lessons/saved/lesson.json"));
        QVERIFY(loadLesson(sourcePath("tests/lessons/saved/homework.json")) == homeworkOf(lesson));
        QCOMPARE(gradesOf(lesson, {readSmallFile(sourcePath("tests/lessons/saved/answers.json"))}),
                 QStringList("Li Lei|2|2|right|right||"));
    }
};

WMLAB_TEST(HomeworkTest)

} // namespace wmlab::test

#include "homework_test.moc"
