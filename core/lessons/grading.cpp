#include "core/lessons/grading.h"

#include "core/lessons/attempts.h"
#include "core/lessons/homework.h"
#include "core/lessons/lesson_file.h"
#include "core/lessons/scenario_change.h"
#include "core/text/text_writer.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

struct Grade {
    QString student;
    /// `right`, `wrong` or `unanswered`, for each question that the student was given.
    QMap<int, QString> steps;
    QStringList remarks;
};

/// Why the answer is wrong; nothing if it is right.
std::optional<QString> whyWrong(const LessonStep& step, const Answer& answer, const std::stop_token& stop) {
    if (step.prediction) {
        if (answer.choice == step.prediction->right)
            return std::nullopt;
        return Tr::tr("The choice was %1, and the answer is %2.")
            .arg(choiceLetter(*answer.choice), choiceLetter(*step.prediction->right));
    }
    try {
        JsonFields change(answer.change, {});
        const Scenario attempt =
            answer.value ? attemptFrom(step, *answer.value) : applyChange(step.page.scenario, change, {});
        const Judgement judgement = judge(step, attempt, stop);
        if (judgement.state == TaskState::Solved)
            return std::nullopt;
        return judgement.state == TaskState::Untried ? Tr::tr("Nothing was changed.")
                                                     : judgementText(*step.task, judgement);
    } catch (const InputError& error) {
        return error.problem();
    }
}

void checkSameQuestions(const Lesson& lesson, const Answers& answers) {
    if (answers.lesson != lesson.title.in("en"))
        throw InputError(
            {}, Tr::tr("These are answers to “%1”. Grade them with that lesson.").arg(answers.lesson.left(80)));
    for (auto answer = answers.steps.begin(); answer != answers.steps.end(); ++answer) {
        const auto step = std::ranges::find(lesson.steps, answer.key(), &LessonStep::number);
        if (step == lesson.steps.end() || !step->isQuestion() ||
            step->prediction.has_value() != answer->choice.has_value() ||
            (!answer->asked.isEmpty() && answer->asked != fingerprintOf(*step)))
            throw InputError(
                {},
                Tr::tr(
                    "Step %1 has changed since it was answered. Grade with the version of the lesson that the students got.")
                    .arg(answer.key()));
    }
}

Grade gradeAnswers(const Lesson& lesson, const Lesson& homework, const Answers& answers, const std::stop_token& stop) {
    checkSameQuestions(lesson, answers);
    const Lesson& given = answers.isHomework ? homework : lesson;
    Grade grade{answers.student};
    for (const LessonStep& step : lesson.steps) {
        if (!step.isQuestion() || std::ranges::count(given.steps, step.number, &LessonStep::number) == 0)
            continue;
        if (!answers.steps.contains(step.number)) {
            grade.steps[step.number] = "unanswered";
            continue;
        }
        const std::optional<QString> fault = whyWrong(step, answers.steps[step.number], stop);
        grade.steps[step.number] = fault ? "wrong" : "right";
        if (fault)
            grade.remarks << Tr::tr("Step %1: %2").arg(step.number).arg(*fault);
    }
    return grade;
}

} // namespace

QStringList writeGrades(const Lesson& lesson, const QStringList& paths, QIODevice& out, const std::stop_token& stop) {
    if (lesson.isHomework)
        throw InputError(
            {}, Tr::tr("This is the student's copy, which has no answers. Give the lesson that it was made from."));
    TextWriter csv(out);
    csv << "file,student,score,out_of";
    std::vector<int> questions;
    for (const LessonStep& step : lesson.steps) {
        if (step.isQuestion())
            questions.push_back(step.number);
    }
    for (const int number : questions)
        csv << ",step_" << number;
    csv << ",remarks,problem\n";
    const Lesson homework = homeworkOf(lesson);
    QStringList problems;
    for (const QString& path : paths) {
        Grade grade;
        QString problem;
        try {
            grade = gradeAnswers(lesson, homework, parseAnswers(readSmallFile(path, stop)), stop);
        } catch (const InputError& error) {
            problem = error.message();
            problems << error.within(path).message();
        }
        csv << CsvText{path.toStdString()} << "," << CsvText{grade.student.toStdString()} << ",";
        if (problem.isEmpty())
            csv << grade.steps.keys("right").size() << "," << grade.steps.size();
        else
            csv << ",";
        for (const int number : questions)
            csv << "," << grade.steps.value(number).toStdString();
        csv << "," << CsvText{grade.remarks.join(u' ').toStdString()} << "," << CsvText{problem.toStdString()} << "\n";
    }
    csv.flush();
    return problems;
}

} // namespace wmlab
