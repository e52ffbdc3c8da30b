#include "core/sql/left_out.h"

#include "core/sql/job.h"
#include "core/text/input_error.h"
#include "core/text/option.h"
#include "core/text/tr.h"

#include <QJsonArray>

namespace wmlab {
namespace {

QStringList textsOfParts(const std::vector<LeftOutPart>& parts, bool matters) {
    QStringList texts;
    for (const LeftOutPart& part : parts) {
        if (part.matters == matters)
            texts << part.text();
    }
    return texts;
}

std::vector<LeftOutPart> leftOutOfScript(const SqlScript& script, bool hasTombstones) {
    if (script.text.empty())
        return {};
    try {
        SqlJob job = sqlJob(QString::fromStdString(script.text), script.query);
        if (hasTombstones && job.upsertLine)
            job.leftOut.add(
                {job.upsertLine,
                 Tr::tr(
                     "The input has records with no value. In an upsert-kafka table they delete a row, and the lab does not run that."),
                 true});
        return job.leftOut.parts;
    } catch (const InputError& error) {
        // A saved scenario can have a script that is refused when it is pasted.
        return {{std::nullopt, Tr::tr("The saved SQL script cannot be run. %1").arg(error.message()), true}};
    }
}

} // namespace

QString LeftOutPart::text() const {
    return line ? Tr::tr("Line %1: %2").arg(QString::number(*line), what) : what;
}

void LeftOut::add(const LeftOutPart& part) {
    const auto order = [](const LeftOutPart& each) { return std::tie(each.line, each.what, each.matters); };
    const auto place = std::ranges::lower_bound(parts, order(part), {}, order);
    if (place == parts.end() || *place != part)
        parts.insert(place, part);
}

bool LeftOut::isComplete() const {
    return std::ranges::none_of(parts, &LeftOutPart::matters);
}

QStringList LeftOut::importantTexts() const {
    return textsOfParts(parts, true);
}

QStringList LeftOut::otherTexts() const {
    return textsOfParts(parts, false);
}

QString LeftOut::warning() const {
    return isComplete() ? QString() : (QStringList{headline()} + importantTexts()).join("\n  ");
}

QJsonObject LeftOut::addedTo(QJsonObject json) const {
    QJsonArray list;
    for (const LeftOutPart& part : parts)
        list << QJsonObject{{"line", part.line ? QJsonValue(*part.line) : QJsonValue()},
                            {"what", part.what},
                            {"matters", part.matters}};
    json["complete"] = isComplete();
    json["left_out"] = list;
    return json;
}

QString LeftOut::headline() {
    return Tr::tr("Incomplete: the lab did not run all of your job, so its results can differ from Flink's.");
}

QString LeftOut::consequence() {
    return Tr::tr(
        "These parts could change what is dropped and what fires, so the lab only looks for a watermark that has stopped at the sources.");
}

LeftOut leftOutOf(const Scenario& scenario) {
    LeftOut leftOut{leftOutOfScript(scenario.settings.sql, scenario.origin.hasTombstones)};
    if (scenario.origin.payloadsUnread && scenario.settings.time == TimeCharacteristic::Event) {
        const QString what =
            Tr::tr(
                "The payloads of the Kafka records cannot be read, so Kafka's record timestamp was used as event time. If your job does that too, choose that timestamp as the time column (%1).")
                .arg(optionName(Option::EventTime));
        leftOut.add({std::nullopt, what, true});
    }
    return leftOut;
}

bool isComplete(const Scenario& scenario) {
    const auto question = std::tuple(scenario.settings.sql, scenario.settings.time, scenario.origin.payloadsUnread,
                                     scenario.origin.hasTombstones);
    thread_local std::optional<std::remove_const_t<decltype(question)>> lastQuestion;
    thread_local bool lastAnswer = true;
    if (question != lastQuestion) {
        lastAnswer = leftOutOf(scenario).isComplete();
        lastQuestion = question;
    }
    return lastAnswer;
}

Scenario asSimplerJob(Scenario scenario) {
    scenario.settings.sql = {};
    scenario.origin.payloadsUnread = false;
    return scenario;
}

} // namespace wmlab
