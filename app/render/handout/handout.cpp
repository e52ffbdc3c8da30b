#include "app/render/handout/handout.h"

#include "app/render/handout/handout_page.h"
#include "app/render/theme.h"
#include "app/views/view.h"
#include "core/lessons/answers.h"
#include "core/lessons/durations.h"
#include "core/lessons/homework.h"
#include "core/lessons/lesson_file.h"
#include "core/lessons/prepare.h"
#include "core/text/files/atomic_file.h"
#include "core/text/tr.h"

#include <QApplication>
#include <QDir>

namespace wmlab {
namespace {

/// The picture is small for its type, so that it can still be read when a phone has shrunk it.
constexpr QSize kHandoutPicture(620, 500);
constexpr int kHandoutType = 16;

/// Writes one lesson, in the page's present language.
class HandoutWriter {
public:
    HandoutWriter(const Handout& handout, HandoutPage& page)
        : m_handout(handout), m_lesson(handout.lesson), m_page(page) {}

    void write() {
        m_page << "<main" + attribute("data-title", m_lesson.title.in("en")) +
                      (m_lesson.isHomework ? R"( data-homework="">)" : ">");
        m_page.say("h1", textOf(m_lesson.title));
        m_page.say(R"(p class="blank")", Tr::tr("Your name:"));
        for (const LessonStep& step : m_lesson.steps)
            writeStep(step);
        writeRecap();
        m_page << R"(<nav class="turn">)";
        m_page.say(R"(button class="back")", Tr::tr("Back"));
        m_page << R"(<output class="place"></output>)";
        m_page.say(R"(button class="next")", Tr::tr("Next"));
        m_page << "</nav></main>\n";
    }

private:
    QString textOf(const LessonText& text) const { return text.in(m_page.language()); }

    void draw(const Page& page) {
        QFont font = QApplication::font();
        font.setPixelSize(kHandoutType);
        const Run run = simulate(page.scenario).atStage(page.stage);
        const ViewState state{
            kHandoutPicture, Theme::of(paletteFor(false), font), itemOf(page.pointer, run, page.playhead), {}, false};
        const ViewKind view = viewKind(viewKind(page.view).paint != nullptr ? page.view : "timeline");
        HitMap unused;
        m_page.draw(
            svgOf({state.size, [&](QPainter& painter) { view.paint(painter, run, state, {page.playhead}, unused); }}),
            summaryOf(run, page.playhead));
    }

    void writeWords(const Page& page, const QString& heading) {
        m_page << R"(<div class="words">)";
        if (!heading.isEmpty())
            m_page.say("h2", heading);
        m_page.say(R"(p class="text")", textOf(page.text));
        if (const QString code = textOf(page.code); page.code.versions.size() > 1)
            m_page.say("pre", code);
        else if (!code.isEmpty())
            m_page << "<pre>" + code.toHtmlEscaped() + "</pre>";
        if (page.control == "script")
            m_page
                << "<pre>" +
                       QString::fromStdString(page.scenario.settings.streams.front().strategy.script).toHtmlEscaped() +
                       "</pre>";
        m_page << "</div>";
    }

    void writeStep(const LessonStep& step) {
        m_page << "<section" + attribute("data-step", QString::number(step.number)) +
                      attribute("data-asked", fingerprintOf(step)) + R"(><div class="page question">)";
        const QString heading = step.prediction ? Tr::tr("Step %1: predict")
                                : step.task     ? Tr::tr("Step %1: your turn")
                                                : Tr::tr("Step %1");
        writeWords(step.page, heading.arg(step.number));
        if (step.task)
            writeTask(step);
        else
            draw(step.page);
        if (step.prediction)
            writeChoices(*step.prediction);
        m_page << "</div>";
        if (step.reveal)
            writeReveal(step);
        m_page << "</section>\n";
    }

    void writeChoices(const Prediction& prediction) {
        m_page << R"(<div class="controls choices">)";
        for (std::size_t index = 0; index < prediction.choices.size(); ++index)
            m_page.say("button" + attribute("value", choiceLetter(index)), textOf(prediction.choices[index].text));
        m_page << "</div>";
    }

    void writeReveal(const LessonStep& step) {
        m_page << R"(<div class="page reveal")" +
                      (step.prediction ? attribute("data-right", choiceLetter(*step.prediction->right)) : QString()) +
                      u'>';
        if (step.prediction) {
            m_page.say(R"(p class="mark right")", Tr::tr("Right!"));
            m_page.say(R"(p class="mark wrong")", Tr::tr("Not quite."));
        }
        writeWords(*step.reveal,
                   step.task
                       ? Tr::tr("A solution")
                       : Tr::tr("The answer: %1").arg(textOf(step.prediction->choices[*step.prediction->right].text)));
        draw(*step.reveal);
        m_page << "</div>";
    }

    QString stopName(const LessonStep& step, const SliderStop& stop) const {
        const Task& task = *step.task;
        if (durationNames().contains(task.change))
            return Tr::tr("%1: %2").arg(durationTitle(task.change), stop.value);
        if (isDragged(task))
            return (task.change == "arrival" ? Tr::tr("It arrives at %1") : Tr::tr("Its timestamp is %1"))
                .arg(stop.value);
        if (stop.judgement.state == TaskState::Untried)
            return Tr::tr("As the task is set");
        return isTyped(task) ? Tr::tr("Typed: %1").arg(stop.value.split(u'\n').join(", ")) : Tr::tr("A solution");
    }

    void writeTask(const LessonStep& step) {
        const std::vector<SliderStop> stops = m_handout.sliders.value(step.number);
        std::size_t first = 0;
        for (std::size_t index = 0; const SliderStop& stop : stops) {
            const bool isStart = stop.judgement.state == TaskState::Untried;
            // Homework does not say which of the stops that meet the goal is the best.
            const bool isOpen =
                m_lesson.isHomework && step.task->best != Task::Best::Any && stop.judgement.state >= TaskState::NotBest;
            first = isStart ? index : first;
            ++index;
            const char* mark = isStart                                     ? " start"
                               : isOpen                                    ? " met"
                               : stop.judgement.state == TaskState::Solved ? " solved"
                                                                           : "";
            m_page << "<div" + attribute("class", QString("stop") + mark) + attribute("data-value", stop.value) + u'>';
            Page page = step.page;
            if (!isStart)
                page = {
                    .scenario = stop.attempt, .playhead = stop.attempt.until(), .view = page.view, .stage = page.stage};
            draw(page);
            m_page << R"(<div class="outcome">)";
            m_page.say(R"(p class="name")", stopName(step, stop));
            m_page.say(R"(p class="verdict")",
                       isOpen ? Tr::tr("That meets the goal. Is it the best? Type your exact answer.")
                       : stop.judgement.state == TaskState::NotBest
                           ? Tr::tr("That meets the goal, but is not the best.")
                           : judgementText(*step.task, stop.judgement));
            m_page << "</div></div>";
        }
        m_page << R"(<div class="controls">)";
        if (stops.size() > 1) {
            m_page << "<label>";
            m_page.say("span", Tr::tr("Slide to try it:"));
            m_page << R"(<input type="range" min="0")" + attribute("max", QString::number(stops.size() - 1)) +
                          attribute("value", QString::number(first)) + "/></label>";
        }
        if (m_lesson.isHomework)
            writeAnswerField(step, stops[first].value);
        m_page.say(R"(p class="blank")", Tr::tr("Your answer:"));
        m_page << "</div>";
    }

    void writeAnswerField(const LessonStep& step, const QString& script) {
        if (step.task->change == "settings") {
            m_page.say("p", Tr::tr("This task can be answered only in Watermark Lab."));
            return;
        }
        m_page << R"(<label class="typed">)";
        m_page.say("span", isTyped(*step.task) ? Tr::tr("Your answer, a record a line:") : Tr::tr("Your answer:"));
        const bool isScript = step.task->change == "script";
        m_page << R"(<textarea spellcheck="false" autocapitalize="off")" +
                      attribute("rows", isScript              ? "12"
                                        : isTyped(*step.task) ? "2"
                                                              : "1") +
                      u'>' + (isScript ? script.toHtmlEscaped() : QString()) + "</textarea></label>";
    }

    void writeRecap() {
        m_page << R"(<section class="recap"><div class="page question"><div class="words">)";
        m_page.say("h2", Tr::tr("Recap"));
        m_page.say(R"(p class="text")", textOf(m_lesson.recap));
        m_page << R"(</div><div class="controls">)";
        if (std::ranges::any_of(m_lesson.steps, &LessonStep::isQuestion)) {
            m_page << R"(<p class="score">)";
            m_page.say("span", m_lesson.isHomework ? Tr::tr("Answered") : Tr::tr("Right"));
            m_page << R"(<output></output></p><label>)";
            m_page.say("span", Tr::tr("Your name:"));
            m_page << R"(<input type="text" class="student" autocomplete="name"/></label>)";
            m_page.say(R"(button class="save")", Tr::tr("Save my answers"));
        }
        if (!m_handout.nextTitle.isEmpty())
            m_page.say(m_handout.nextLink.isEmpty() ? "p" : "a" + attribute("href", m_handout.nextLink),
                       Tr::tr("Next: %1").arg(textOf(m_handout.nextTitle)));
        if (!m_handout.indexLink.isEmpty())
            m_page.say("a" + attribute("href", m_handout.indexLink), Tr::tr("All lessons"));
        m_page << "</div></div></section>\n";
    }

    const Handout& m_handout;
    const Lesson& m_lesson;
    HandoutPage& m_page;
};

void savePage(const QString& html, const QString& path) {
    writeAtomically(path, [&](QIODevice& file) { file.write(html.toUtf8()); });
}

QString pageNameOf(const QString& lessonPath) {
    return QFileInfo(lessonPath).completeBaseName() + ".html";
}

} // namespace

Handout handoutOf(Lesson lesson, const LessonText& nextTitle, const std::stop_token& stop) {
    Handout handout{.lesson = std::move(lesson), .nextTitle = nextTitle};
    for (const LessonStep& step : handout.lesson.steps) {
        if (step.task)
            handout.sliders[step.number] = sliderStops(step, stop);
    }
    return handout;
}

void checkHandoutName(const QString& path, bool isHomework, const QString& lessonPath) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "html" && suffix != "htm" && (suffix != "json" || !isHomework))
        throw InputError(path, Tr::tr("The name must end in .html or, for homework, in .json."));
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(lessonPath))
        throw InputError(path, Tr::tr("That is the lesson itself, whose answers would be lost. Give another name."));
}

void saveHandout(const Handout& handout, const QString& path) {
    const Lesson& lesson = handout.lesson;
    if (path.endsWith(".json", Qt::CaseInsensitive))
        saveLesson(lesson, path);
    else
        savePage(HandoutPage::write(lesson.title.in(handout.language), languagesOf(lesson), handout.language,
                                    [&](HandoutPage& page) { HandoutWriter(handout, page).write(); }),
                 path);
}

void saveSite(const QStringList& lessonPaths, const QString& folder, bool asHomework, const QString& language) {
    QDir().mkpath(folder);
    std::vector<Lesson> lessons;
    lessons.reserve(static_cast<std::size_t>(lessonPaths.size()));
    for (const QString& path : lessonPaths)
        lessons.push_back(asHomework ? homeworkOf(loadLesson(path)) : loadLesson(path));
    const auto pageName = [&](std::size_t index) { return pageNameOf(lessonPaths[static_cast<qsizetype>(index)]); };
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const bool isLast = index + 1 == lessons.size();
        Handout handout = handoutOf(lessons[index], isLast ? LessonText() : lessons[index + 1].title);
        handout.nextLink = isLast ? QString() : pageName(index + 1);
        handout.indexLink = "index.html";
        handout.language = language;
        saveHandout(handout, QDir(folder).filePath(pageName(index)));
    }
    const auto writeIndex = [&](HandoutPage& page) {
        page << R"(<div class="index">)";
        page.say("h1", Tr::tr("Watermark Lab: lessons on event time in Apache Flink"));
        for (std::size_t index = 0; index < lessons.size(); ++index) {
            if (index == 0 || lessons[index].subject != lessons[index - 1].subject)
                page.say("h2", lessons[index].subject.in(page.language()));
            page.say("a" + attribute("href", pageName(index)), lessons[index].title.in(page.language()));
        }
        page << "</div>\n";
    };
    savePage(HandoutPage::write("Watermark Lab", languagesOf(lessons.front()), language, writeIndex),
             QDir(folder).filePath("index.html"));
}

} // namespace wmlab
