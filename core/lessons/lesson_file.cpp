#include "core/lessons/lesson_file.h"

#include "core/engine/simulator.h"
#include "core/io/input_file.h"
#include "core/io/recording/text_source.h"
#include "core/io/run_text.h"
#include "core/io/scenario_file.h"
#include "core/io/settings_json.h"
#include "core/io/tr.h"
#include "core/io/typed_lines.h"
#include "core/io/validation.h"
#include "core/lessons/durations.h"
#include "core/lessons/figures.h"
#include "core/lessons/task.h"
#include "core/model/parallel.h"

#include <QFile>
#include <QJsonDocument>

namespace wmlab {
namespace {

constexpr std::size_t kPiece = std::size_t{1} << 20;

/// Does the work, and gives any error in it that path.
template <typename Work>
auto under(const QString& path, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw error.within(path);
    } catch (const RunError& error) {
        throw describe(error).within(path);
    }
}

QString itemPath(const QString& list, qsizetype index) {
    return list + u'[' + QString::number(index) + u']';
}

void refuseUnknown(const JsonFields& fields) {
    if (const QStringList unknown = fields.unread(); !unknown.isEmpty())
        throw InputError(unknown.front(), Tr::tr("A lesson has no such field here. Check its spelling and its place."));
}

void require(const JsonFields& fields, const QString& name) {
    if (!fields.has(name))
        throw InputError(fields.pathOf(name), Tr::tr("A lesson needs this field here. Add it."));
}

std::optional<QString> oneOf(JsonFields& fields, const QString& name, const QStringList& known) {
    std::optional<QString> word = fields.text(name);
    if (word && !known.contains(*word))
        throw InputError(fields.pathOf(name),
                         Tr::tr("“%1” is not known. Use one of: %2.").arg(word->left(60), known.join(", ")));
    return word;
}

/// A string, a whole number, or a list of lines.
QString plainText(const QJsonValue& value, const QString& path) {
    QStringList lines;
    for (const auto& line : value.isArray() ? value.toArray() : QJsonArray{value}) {
        if (!line.isString() && !line.isDouble())
            throw InputError(path, Tr::tr("This must be text, in double quotes."));
        lines << line.toVariant().toString();
    }
    QString text = lines.join(u'\n');
    if (text.size() > kMostLessonCharacters)
        throw InputError(
            path, Tr::tr("The text is past the limit of %1 characters. Split the step.").arg(kMostLessonCharacters));
    return text;
}

/// A number is written as figures write a count.
QString expectedText(const QJsonValue& value, const QString& path) {
    return value.toInteger(-1) >= 0 ? countText(static_cast<std::uint64_t>(value.toInteger())) : plainText(value, path);
}

LessonText readText(const QJsonValue& value, const QString& path, const Figures* figures) {
    LessonText text;
    const QJsonObject versions = value.isObject() ? value.toObject() : QJsonObject{{"en", value}};
    for (auto version = versions.begin(); version != versions.end(); ++version) {
        const QString place = value.isObject() ? path + u'.' + version.key().left(60) : path;
        const QString words = plainText(*version, place);
        // `zh-CN` and `zh_Hans` are `zh`. An empty version is one that has not been written yet.
        if (!words.trimmed().isEmpty())
            text.versions[version.key().left(2).toLower()] =
                figures != nullptr ? under(place, [&] { return figures->fill(words); }) : words;
    }
    if (text.versions.isEmpty())
        throw InputError(path, Tr::tr("The text is empty. Write it in at least one language."));
    return text;
}

LessonText takeText(JsonFields& fields, const QString& name, const Figures* figures) {
    require(fields, name);
    return readText(fields.take(name), fields.pathOf(name), figures);
}

QJsonObject takePatch(JsonFields& fields, const QString& name) {
    const QJsonValue value = fields.take(name);
    const JsonFields mustBeAnObject(value, fields.pathOf(name));
    return value.toObject();
}

Scenario changed(Scenario scenario, JsonFields& fields, const QString& path) {
    const bool replacesInput = fields.has("input");
    if (replacesInput)
        scenario.settings.until.reset();
    const QJsonObject patch = takePatch(fields, "settings");
    scenario.settings = under(fields.pathOf("settings"), [&] { return patched(scenario.settings, patch); });

    const QJsonObject streamPatch = takePatch(fields, "stream");
    QJsonArray streams;
    for (const auto& stream : settingsToJson(scenario.settings).value("streams").toArray())
        streams << mergePatch(stream.toObject(), streamPatch);
    scenario.settings = under(fields.pathOf("stream"), [&] {
        return patched(scenario.settings, {{"streams", streams}});
    });

    if (const QJsonArray input = fields.array("input"); replacesInput) {
        QJsonObject whole = settingsToJson(scenario.settings);
        whole["input"] = input;
        scenario = under(path, [&] { return readScenario(QJsonDocument(whole).toJson().toStdString()); });
    }
    const QJsonArray lines = fields.array("type");
    const ReadOptions options{.zone = QString::fromStdString(scenario.settings.zone)};
    for (qsizetype index = 0; index < lines.size(); ++index) {
        under(itemPath(fields.pathOf("type"), index),
              [&] { applyTypedLine(scenario, parseTypedLine(plainText(lines[index], {}).toStdString(), options)); });
    }
    under(path, [&] { validate(scenario); });
    return scenario;
}

void readPointer(JsonFields fields, const Run& run, Page& page) {
    const Figures figures(run, page.playhead);
    page.control = oneOf(fields, "control",
                         durationNames() +
                             QStringList{"strategy", "partitions", "readers", "placement", "kind", "script", "console"})
                       .value_or(QString());
    if (const std::optional<Millis> number = fields.integer("event")) {
        page.pointer = {Item::Kind::Record, under(fields.pathOf("event"), [&] { return figures.record(*number); })};
    } else if (const std::optional<Millis> start = fields.integer("window")) {
        const std::optional<QString> key = fields.text("key");
        page.pointer = {Item::Kind::Window,
                        under(fields.pathOf("window"), [&] { return figures.window(*start, key); })};
    } else if (const std::optional<Millis> at = fields.integer("watermark")) {
        const std::size_t steps = countUpTo(run.steps(), *at);
        if (steps == 0)
            throw InputError(fields.pathOf("watermark"),
                             Tr::tr("No watermark has come by then. Give a later time on the clock, in milliseconds."));
        page.pointer = {Item::Kind::Step, steps - 1};
    }
    refuseUnknown(fields);
}

Task readTask(JsonFields fields, const Figures& solved) {
    Task task;
    require(fields, "change");
    task.change = oneOf(fields, "change", taskChanges()).value_or(QString());
    if (const std::optional<QString> best = oneOf(fields, "best", {"least", "greatest"})) {
        task.best = best == "least" ? Task::Best::Least : Task::Best::Greatest;
        if (!durationNames().contains(task.change) && (!isTyped(task) || task.best != Task::Best::Least))
            throw InputError(fields.pathOf("best"),
                             Tr::tr("A duration has a least and a greatest, and typed records a least. Remove this."));
    }
    require(fields, "goal");
    const QJsonObject goals = takePatch(fields, "goal");
    for (auto goal = goals.begin(); goal != goals.end(); ++goal) {
        const QString place = fields.pathOf("goal." + goal.key().left(60));
        const QString wanted = expectedText(*goal, place);
        if (const QString found = under(place, [&] { return solved.value(goal.key()); }); found != wanted)
            throw InputError(
                place, Tr::tr("The solution in “reveal” gives “%1” here. Change the goal or the solution.").arg(found));
        task.goal[goal.key()] = wanted;
    }
    refuseUnknown(fields);
    return task;
}

Prediction readPrediction(JsonFields fields, const Figures& revealed) {
    Prediction prediction;
    require(fields, "answer");
    const QString answer = takeText(fields, "answer", &revealed).in("en");
    const QString path = fields.pathOf("choices");
    const QJsonArray choices = fields.array("choices");
    if (choices.size() < 2 || choices.size() > kMostChoices)
        throw InputError(path, Tr::tr("Give from 2 to %1 choices.").arg(kMostChoices));
    int matches = 0;
    for (qsizetype index = 0; index < choices.size(); ++index) {
        QJsonObject versions = choices[index].toObject();
        const QJsonValue meaning = versions.take("is");
        const QString place = itemPath(path, index);
        const LessonText text = readText(choices[index].isObject() ? versions : choices[index], place, &revealed);
        if ((meaning.isUndefined() ? text.in("en") : expectedText(meaning, place + ".is")) == answer) {
            prediction.right = prediction.choices.size();
            ++matches;
        }
        prediction.choices.push_back(text);
    }
    if (matches != 1)
        throw InputError(path, Tr::tr("The answer is “%1”. Make exactly one choice match it.").arg(answer.left(60)));
    refuseUnknown(fields);
    return prediction;
}

/// Reads steps in order, each going on from the page before.
class StepReader {
public:
    StepReader(const Scenario& scenario, std::stop_token stop) : m_stop(std::move(stop)) { m_page.scenario = scenario; }

    LessonStep read(const QJsonValue& value, const QString& path) {
        JsonFields fields(value, path);
        LessonStep step{readPage(fields, path)};
        if (fields.has("predict") || fields.has("task")) {
            require(fields, "reveal");
            JsonFields reveal = fields.object("reveal");
            step.reveal = readPage(reveal, fields.pathOf("reveal"));
            refuseUnknown(reveal);
            if (fields.has("predict")) {
                step.prediction = readPrediction(fields.object("predict"), Figures(m_run, m_page.playhead));
            } else {
                step.task = readTask(fields.object("task"), Figures(m_run, m_page.scenario.until()));
                checkSolution(*step.task, step.page.scenario, fields.pathOf("reveal"));
                if (step.page.control.isEmpty())
                    step.page.control = isTyped(*step.task) ? "console" : step.task->change;
            }
        }
        refuseUnknown(fields);
        return step;
    }

private:
    Page readPage(JsonFields& fields, const QString& path) {
        throwIfStopped(m_stop);
        Page page{.scenario = changed(m_page.scenario, fields, path)};
        m_run = under(path, [&] { return m_simulator.run(page.scenario, m_stop); });
        const Millis start = page.scenario.settings.start;
        const Millis until = page.scenario.until();
        page.playhead = fields.integer("at").value_or(until);
        if (page.playhead < start || page.playhead > until)
            throw InputError(fields.pathOf("at"),
                             Tr::tr("The run lasts from %1 to %2. Give a time between them, in milliseconds.")
                                 .arg(start)
                                 .arg(until));
        page.view = oneOf(fields, "view", {"timeline", "lag", "number-line", "dataflow", "advice", "code", "state"})
                        .value_or(m_page.view);
        readPointer(fields.object("point"), m_run, page);
        const Figures figures(m_run, page.playhead);
        page.text = takeText(fields, "text", &figures);
        if (fields.has("code"))
            page.code = takeText(fields, "code", &figures);
        return m_page = page;
    }

    void checkSolution(const Task& task, const Scenario& start, const QString& path) const {
        const TaskState verdict = judge(task, start, m_page.scenario, m_stop);
        if (verdict == TaskState::NotBest)
            throw InputError(path, Tr::tr("This solution is not the best: the goal is still met a millisecond further "
                                          "on. Make it exact, or remove “best”."));
        if (verdict != TaskState::Solved)
            throw InputError(
                path, Tr::tr("The solution must change “%1”, as the task says, and nothing else.").arg(task.change));
    }

    std::stop_token m_stop;
    Simulator m_simulator;
    Page m_page;
    Run m_run = simulate({});
};

QByteArray readFile(const QString& path, const std::stop_token& stop = {}) {
    InputFile file(path, stop);
    if (!file.openToRead())
        throw InputError({}, whyNotOpened(file));
    TextSource source(file, {});
    std::string text;
    while (source.append(text, kPiece) && text.size() <= kMostLessonBytes) {
    }
    return QByteArray::fromStdString(text);
}

JsonFields lessonFields(const QByteArray& json) {
    if (json.size() > static_cast<qsizetype>(kMostLessonBytes))
        throw InputError(
            {}, Tr::tr("The lesson is past the limit of %1 MiB. Use fewer records.").arg(kMostLessonBytes >> 20U));
    JsonFields file(parseJsonObject(json), {});
    if (!file.has("lesson"))
        throw InputError("lesson", Tr::tr("The file has no lesson. Add this field, or open the file as a scenario."));
    return file.object("lesson");
}

} // namespace

Lesson readLesson(const QByteArray& json, const std::stop_token& stop) {
    JsonFields fields = lessonFields(json);
    StepReader reader(readScenario(json.toStdString()), stop);
    Lesson lesson{takeText(fields, "title", nullptr)};
    const QJsonArray steps = fields.array("steps");
    refuseUnknown(fields);
    if (steps.isEmpty() || steps.size() > kMostLessonSteps)
        throw InputError(fields.pathOf("steps"), Tr::tr("Give from 1 to %1 steps.").arg(kMostLessonSteps));
    for (qsizetype index = 0; index < steps.size(); ++index)
        lesson.steps.push_back(reader.read(steps[index], itemPath(fields.pathOf("steps"), index)));
    return lesson;
}

Lesson loadLesson(const QString& path, const std::stop_token& stop) {
    return under(path, [&] { return readLesson(readFile(path, stop), stop); });
}

LessonText loadLessonTitle(const QString& path) {
    return under(path, [&] {
        JsonFields fields = lessonFields(readFile(path));
        return takeText(fields, "title", nullptr);
    });
}

bool holdsLesson(const QString& path, const std::stop_token& stop) {
    // A scenario may be gigabytes, so it is searched piece by piece and not parsed again.
    constexpr std::size_t kOverlap = 256;
    constexpr std::string_view kName = "lesson\"";
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return false;
    try {
        TextSource source(file, {});
        std::string text;
        for (bool more = true; more; text.erase(0, text.size() - std::min(text.size(), kOverlap))) {
            throwIfStopped(stop);
            more = source.append(text, kPiece);
            for (std::size_t at = text.find(kName, 1); at != std::string::npos; at = text.find(kName, at + 1)) {
                const std::size_t next = text.find_first_not_of(" \t\r\n", at + kName.size());
                if (text[at - 1] == '"' && next != std::string::npos && text[next] == ':')
                    return true;
            }
        }
    } catch (const InputError&) {
        return false;
    }
    return false;
}

} // namespace wmlab
