#include "app/cli/command.h"
#include "core/analysis/assumptions.h"
#include "core/analysis/finding_text.h"
#include "core/analysis/firing_events.h"
#include "core/engine/simulator.h"
#include "core/io/run_text.h"
#include "core/io/settings_json.h"
#include "core/io/tr.h"
#include "core/model/parallel.h"

namespace wmlab {
namespace {

struct Report {
    Run run;
    std::size_t skipped = 0;
    std::optional<Waiting> waiting;
    /// At the stage where that waits.
    Run waitingRun = run;
    FiringSearchResult firing;
    Explanation explanation;
    std::vector<Finding> findings;
    QStringList assumptions;
    std::optional<UnmultipliedRun> unmultiplied;
};

Report examine(Invocation& call) {
    const LoadedInput loaded = call.load();
    Report report{simulate(loaded.scenario), loaded.skipped};
    const Run& run = report.run;
    parallelFor(2, [&](std::size_t half) {
        if (half == 0) {
            report.findings = diagnose(run);
            return;
        }
        report.unmultiplied = withoutMultiplying(run);
        for (std::size_t stage = 0; stage < run.stageCount() && !report.waiting; ++stage) {
            report.waitingRun = run.atStage(stage);
            report.waiting = firstWaiting(report.waitingRun, run.scenario().until());
        }
        if (report.waiting) {
            report.firing = findFiringEvents(report.waitingRun, *report.waiting);
            report.explanation = explainWaiting(report.waitingRun, *report.waiting);
            report.explanation.sentences << firingEventsText(report.waitingRun, *report.waiting, report.firing.events);
        }
    });
    report.assumptions = assumptionsOf(run.scenario(), call.flags.optionNames());
    if (report.unmultiplied)
        report.assumptions.insert(2, report.unmultiplied->text);
    return report;
}

QJsonValue number(Millis value) {
    return value == kMinWatermark ? QJsonValue() : QJsonValue(static_cast<qint64>(value));
}

QJsonObject waitingToJson(const Report& report) {
    const Waiting& waiting = *report.waiting;
    QJsonArray holders;
    for (const Holder& holder : waiting.heldBy) {
        holders << QJsonObject{{"stream", holder.input.stream},
                               {"stream_name", streamName(report.run.settings(), holder.input.stream)},
                               {"reader", holder.input.reader},
                               {"partition", holder.input.partition < 0 ? QJsonValue() : holder.input.partition},
                               {"watermark", number(holder.watermark)},
                               {"idle", holder.idle}};
    }
    QJsonArray events;
    for (const FiringEvent& event : report.firing.events.value_or(FiringEvents{})) {
        events << QJsonObject{{"stream", event.stream},
                              {"partition", event.partition},
                              {"key", QString::fromStdString(event.key)},
                              {"ts", number(event.ts)}};
    }
    const KeyId key = report.waitingRun.history().windows[waiting.window].key;
    QJsonObject json{
        {"key", QString::fromStdString(report.waitingRun.keys().name(key))},
        {"needs", number(waiting.needs)},
        {"text", paragraph(QStringList{Tr::tr("%1.").arg(report.explanation.title)} + report.explanation.sentences)},
        {"held_by", holders},
        {"release", report.firing.events ? QJsonValue(events) : QJsonValue()},
        {"release_is_fewest", report.firing.isComplete}};
    if (report.run.settings().speakOfStages())
        json["stage"] = static_cast<qint64>(report.waitingRun.stageIndex());
    if (setsTimers(report.waitingRun.stage())) {
        json["time"] = number(waiting.bounds.start);
    } else {
        json["start"] = number(waiting.bounds.start);
        json["end"] = number(waiting.bounds.end);
    }
    return json;
}

QString fixText(const FindingText& text) {
    return paragraph({Tr::tr("Fix: %1.").arg(text.choices[0].label), text.choices[0].gain});
}

/// The labels go last, so that the figures line up in any language.
QStringList choiceTable(const FindingText& text) {
    if (text.choices.empty() && text.rejected.empty())
        return {};
    const auto row = [](const ChoiceText& choice, const QString& label) {
        QString line;
        for (const QString& cell : {choice.results, choice.dropped, choice.wait}) {
            const auto wide =
                std::ranges::count_if(cell, [](QChar each) { return each.script() == QChar::Script_Han; });
            line += cell.rightJustified(11 - wide);
        }
        return label.isEmpty() ? line : line + "   " + label;
    };
    QStringList lines{row({{}, Tr::tr("Results"), Tr::tr("Dropped"), Tr::tr("Wait")}, {}),
                      row(text.asItIs, text.asItIs.label)};
    for (const ChoiceText& choice : text.choices)
        lines << row(choice, choice.label);
    for (const ChoiceText& choice : text.rejected)
        lines << row(choice, Tr::tr("%1 (does harm)").arg(choice.label));
    return lines;
}

QJsonObject toJson(const Report& report) {
    const auto figures = [&](Summary summary) {
        summary.skipped = report.skipped;
        return summaryToJson(summary);
    };
    const Summary summary = summarize(report.run);
    QJsonArray findings;
    for (const Finding& finding : report.findings) {
        const FindingText text = describe(report.run, finding);
        QJsonArray choices;
        for (std::size_t index = 0; const Choice& choice : finding.choices) {
            const ChoiceText& worded = text.choices[index++];
            choices << QJsonObject{{"label", worded.label},
                                   {"fix", patchBetween(report.run.settings(), choice.settings)},
                                   {"code", worded.code},
                                   {"cost", worded.cost},
                                   {"after", figures(choice.after)}};
        }
        QJsonArray rejected;
        for (std::size_t index = 0; const Choice& choice : finding.rejected)
            rejected << QJsonObject{{"label", text.rejected[index++].label}, {"figures", figures(choice.after)}};
        const auto ofFix = [&](const char* name) { return choices.isEmpty() ? QJsonValue() : choices.at(0)[name]; };
        const bool isRecord = finding.item.kind == Item::Kind::Record && finding.stage == 0;
        findings << QJsonObject{
            {"cause", causeName(finding.cause)},
            {"title", text.title},
            {"text",
             paragraph(text.sentences +
                       (text.choices.empty() ? QStringList() : QStringList{fixText(text), text.choices[0].cost}))},
            {"at", number(finding.at)},
            {"index", isRecord ? QJsonValue(static_cast<qint64>(finding.item.index)) : QJsonValue()},
            {"fix", ofFix("fix")},
            {"code", text.code.isEmpty() ? QJsonValue() : text.code},
            {"cost", ofFix("cost")},
            {"before", figures(summary)},
            {"after", ofFix("after")},
            {"choices", choices},
            {"rejected", rejected}};
    }
    QJsonObject json{{"waiting", QJsonValue()},
                     {"stalled", std::ranges::any_of(report.findings, &Finding::stalls)},
                     {"findings", findings},
                     {"notes", QJsonArray::fromStringList(notesOn(report.run, summary))},
                     {"assumptions", QJsonArray::fromStringList(report.assumptions)}};
    if (report.waiting)
        json[setsTimers(report.waitingRun.stage()) ? "waiting_timer" : "waiting"] = waitingToJson(report);
    if (report.unmultiplied)
        json["without_multiplying"] = figures(report.unmultiplied->summary);
    return json;
}

QString toText(const Report& report) {
    QStringList lines;
    const auto section = [&](const QString& title, const QStringList& body) {
        lines << title;
        for (const QString& line : body)
            lines << "  " + line;
        lines << QString();
    };
    for (int number = 0; const Finding& finding : report.findings) {
        const FindingText text = describe(report.run, finding);
        QStringList body = text.sentences + choiceTable(text);
        if (!text.choices.empty())
            body << fixText(text) << Tr::tr("Cost: %1").arg(text.choices[0].cost);
        for (const QString& line : text.code.split(u'\n', Qt::SkipEmptyParts))
            body << Tr::tr("In Flink: %1").arg(line);
        section(QString("%1. %2 [%3]").arg(QString::number(++number), text.title, causeName(finding.cause)), body);
    }
    if (report.findings.empty())
        section(Tr::tr("No findings."), {});
    section(report.waiting ? report.explanation.title : Tr::tr("Nothing is waiting for a watermark."),
            report.explanation.sentences);
    if (const QStringList notes = notesOn(report.run, summarize(report.run)); !notes.isEmpty())
        section(Tr::tr("Worth knowing"), notes);
    section(Tr::tr("Assumed"), report.assumptions);
    return lines.join(u'\n');
}

void executeExplain(Invocation& call) {
    const QString format = call.choice("format", {"text", "json"});
    const Report report = examine(call);
    if (format == "json")
        call.print(toJson(report));
    else
        call.print(toText(report));
}

} // namespace

Command explainCommand() {
    return {"explain",
            Tr::tr("Say what is waiting, what was dropped, and which setting fixes it."),
            {{"format", Tr::tr("text (the default) or json."), "F"}},
            executeExplain};
}

} // namespace wmlab
