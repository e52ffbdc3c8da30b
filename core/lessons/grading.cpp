#include "core/lessons/grading.h"

#include "core/lessons/homework.h"
#include "core/lessons/lesson_file.h"
#include "core/lessons/scenario_change.h"
#include "core/lessons/tries.h"
#include "core/text/text_writer.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

struct Marks {
    QString student;
    /// `right`, `wrong` or `unanswered`, for each question that the student was set.
    QMap<int, QString> steps;
    QStringList remarks;
};

/// Why the answer is wrong; nothing if it is right.
std::optional<QString> faultOf(const LessonStep& step, const Answer& answer, const std::stop_token& stop) {
    if (step.prediction) {
        if (answer.choice == step.prediction->right)
            return std::nullopt;
        return Tr::tr("The choice was %1, and the answer is %2.")
            .arg(choiceLetter(*answer.choice), choiceLetter(*step.prediction->right));
    }
    try {
        JsonFields change(answer.change, {});
        const Scenario attempt =
            answer.value ? attemptFrom(step, *answer.value) : changed(step.page.scenario, change, {});
        const Judgement judgement = judge(step, attempt, stop);
        if (judgement.state == TaskState::Solved)
            return std::nullopt;
        return judgement.state == TaskState::Untried ? Tr::tr("Nothing was changed.")
                                                     : judgementText(*step.task, judgement);
    } catch (const InputError& error) {
        return error.problem();
    }
}

void checkEdition(const Lesson& lesson, const Answers& answers) {
    if (answers.lesson != lesson.title.in("en"))
        throw InputError(
            {}, Tr::tr("These are answers to “%1”. Grade them with that lesson.").arg(answers.lesson.left(80)));
    for (auto answer = answers.steps.begin(); answer != answers.steps.end(); ++answer) {
        const auto step = std::ranges::find(lesson.steps, answer.key(), &LessonStep::number);
        if (step == lesson.steps.end() || !step->isQuestion() ||
            step->prediction.has_value() != answer->choice.has_value() ||
            (!answer->asked.isEmpty() && answer->asked != fingerprintOf(*step)))
            throw InputError({}, Tr::tr("Step %1 is not the question that was answered. Grade with the lesson as it "
                                        "was handed out.")
                                     .arg(answer.key()));
    }
}

Marks marksFor(const Lesson& lesson, const Lesson& homework, const Answers& answers, const std::stop_token& stop) {
    checkEdition(lesson, answers);
    const Lesson& set = answers.isHomework ? homework : lesson;
    Marks marks{answers.student};
    for (const LessonStep& step : lesson.steps) {
        if (!step.isQuestion() || std::ranges::count(set.steps, step.number, &LessonStep::number) == 0)
            continue;
        const bool isAnswered = answers.steps.contains(step.number);
        const std::optional<QString> fault =
            isAnswered ? faultOf(step, answers.steps[step.number], stop) : std::nullopt;
        marks.steps[step.number] = !isAnswered ? "unanswered" : fault ? "wrong" : "right";
        if (fault)
            marks.remarks << Tr::tr("Step %1: %2").arg(step.number).arg(*fault);
    }
    return marks;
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
            csv << ",step_" << questions.emplace_back(step.number);
    }
    csv << ",remarks,problem\n";
    const Lesson homework = homeworkOf(lesson);
    QStringList problems;
    for (const QString& path : paths) {
        Marks marks;
        QString problem;
        try {
            marks = marksFor(lesson, homework, parseAnswers(readSmallFile(path, stop)), stop);
        } catch (const InputError& error) {
            problem = error.message();
            problems << error.within(path).message();
        }
        csv << CsvText{path.toStdString()} << "," << CsvText{marks.student.toStdString()} << ",";
        if (problem.isEmpty())
            csv << marks.steps.keys("right").size() << "," << marks.steps.size();
        else
            csv << ",";
        for (const int number : questions)
            csv << "," << marks.steps.value(number).toStdString();
        csv << "," << CsvText{marks.remarks.join(u' ').toStdString()} << "," << CsvText{problem.toStdString()} << "\n";
    }
    csv.flush();
    return problems;
}

} // namespace wmlab
