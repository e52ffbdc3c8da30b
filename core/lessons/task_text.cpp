#include "core/lessons/figure_titles.h"
#include "core/lessons/task.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

QString fateText(const QString& fate, const QString& event) {
    return (fate == "on-time"   ? Tr::tr("%1 is on time.")
            : fate == "behind"  ? Tr::tr("%1 is behind the watermark, but counted.")
            : fate == "refired" ? Tr::tr("%1 makes its window fire again.")
            : fate == "dropped" ? Tr::tr("%1 is dropped.")
                                : Tr::tr("%1 falls in no window."))
        .arg(event);
}

QString missText(const Miss& miss) {
    const FigureName figure(miss.figure);
    const QString found = miss.found.value_or(QString());
    if (figure.name == "late" && miss.wanted == "0")
        return found == "1" ? Tr::tr("One event is still dropped.") : Tr::tr("%1 events are still dropped.").arg(found);
    if (figure.name == "fate" && miss.found)
        return fateText(found, miss.subject);
    if (!miss.found && miss.subject.isEmpty())
        return Tr::tr("The window, timer or event that the task is about is not there.");
    if ((figure.name == "firings" && found == "0") || (figure.name == "results" && found == "–") ||
        (figure.name == "firedAt" && !miss.found))
        return Tr::tr("%1 has not fired.").arg(miss.subject);
    const QString title = figureTitle(miss.figure, miss.subject);
    if (!miss.found)
        return Tr::tr("%1: it has not happened.").arg(title);
    const QString unit = figure.unit.isEmpty() ? QString() : u' ' + figure.unit;
    const QString bound = miss.wanted.mid(2).trimmed() + unit;
    return miss.wanted.startsWith("<=") ? Tr::tr("%1: %2, and the goal is at most %3.").arg(title, found + unit, bound)
           : miss.wanted.startsWith(">=")
               ? Tr::tr("%1: %2, and the goal is at least %3.").arg(title, found + unit, bound)
               : Tr::tr("%1: %2, and the goal is %3.").arg(title, found + unit, miss.wanted + unit);
}

} // namespace

QString judgementText(const Task& task, const Judgement& judgement) {
    const bool least = task.best == Task::Best::Least;
    switch (judgement.state) {
    case TaskState::Untried: break;
    case TaskState::OtherChange:
        return task.change == "arrival"     ? Tr::tr("Move only that event, and straight across.")
               : task.change == "timestamp" ? Tr::tr("Move only that event, and straight up or down.")
                                            : Tr::tr("That changes more than the task allows.");
    case TaskState::GoalMissed: {
        QStringList sentences;
        for (const Miss& miss : judgement.misses)
            sentences << missText(miss);
        sentences.removeDuplicates();
        return sentences.isEmpty() ? judgement.failure : sentences.join(u' ');
    }
    case TaskState::NotBest:
        if (isTyped(task) || isDragged(task))
            return least ? Tr::tr("That works, but so does an earlier time.")
                         : Tr::tr("That works, but so does a later time.");
        return least ? Tr::tr("That works, but so does less. Type the exact value.")
                     : Tr::tr("That works, but so does more. Type the exact value.");
    case TaskState::Solved: return Tr::tr("Solved!");
    }
    return {};
}

} // namespace wmlab
