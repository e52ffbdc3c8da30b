#include "app/cli/command.h"
#include "core/analysis/assumptions.h"
#include "core/analysis/findings.h"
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
    std::optional<FiringEvents> firingEvents;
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
        report.waiting = firstWaiting(run, run.scenario().until());
        if (report.waiting) {
            report.firingEvents = findFiringEvents(run, *report.waiting);
            report.explanation = explainWaiting(run, *report.waiting);
            report.explanation.sentences << firingEventsText(run, *report.waiting, report.firingEvents);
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
                               {"reader", holder.input.reader},
                               {"partition", holder.input.partition < 0 ? QJsonValue() : holder.input.partition},
                               {"watermark", number(holder.watermark)},
                               {"idle", holder.idle}};
    }
    QJsonArray events;
    for (const FiringEvent& event : report.firingEvents.value_or(FiringEvents{})) {
        events << QJsonObject{{"stream", event.stream},
                              {"partition", event.partition},
                              {"key", QString::fromStdString(event.key)},
                              {"ts", number(event.ts)}};
    }
    const KeyId key = report.run.history().windows[waiting.window].key;
    QJsonObject json{
        {"key", QString::fromStdString(report.run.keys().name(key))},
        {"needs", number(waiting.needs)},
        {"text", paragraph(QStringList{Tr::tr("%1.").arg(report.explanation.title)} + report.explanation.sentences)},
        {"held_by", holders},
        {"release", report.firingEvents ? QJsonValue(events) : QJsonValue()}};
    if (setsTimers(report.run.stage())) {
        json["time"] = number(waiting.bounds.start);
    } else {
        json["start"] = number(waiting.bounds.start);
        json["end"] = number(waiting.bounds.end);
    }
    return json;
}

QJsonObject toJson(const Report& report) {
    const auto figures = [&](Summary summary) {
        summary.skipped = report.skipped;
        return summaryToJson(summary);
    };
    const QJsonObject before = figures(summarize(report.run));
    QJsonArray findings;
    for (const Finding& finding : report.findings) {
        const std::optional<Fix>& fix = finding.fix;
        const QStringList outcome =
            fix ? QStringList{Tr::tr("Fix: %1.").arg(fix->label), fix->gain, fix->cost} : QStringList();
        findings << QJsonObject{
            {"cause", causeName(finding.cause)},
            {"title", finding.title},
            {"text", paragraph(finding.sentences + outcome)},
            {"at", number(finding.evidence.at)},
            {"index", finding.evidence.row ? QJsonValue(static_cast<qint64>(*finding.evidence.row)) : QJsonValue()},
            {"fix", fix ? QJsonValue(patchBetween(report.run.settings(), fix->settings)) : QJsonValue()},
            {"code", finding.code.isEmpty() ? QJsonValue() : finding.code},
            {"cost", fix ? fix->cost : QJsonValue()},
            {"before", before},
            {"after", fix ? QJsonValue(figures(fix->after)) : QJsonValue()}};
    }
    QJsonObject json{{"waiting", QJsonValue()},
                     {"findings", findings},
                     {"assumptions", QJsonArray::fromStringList(report.assumptions)}};
    if (report.waiting)
        json[setsTimers(report.run.stage()) ? "waiting_timer" : "waiting"] = waitingToJson(report);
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
    section(report.waiting ? report.explanation.title : Tr::tr("Nothing is waiting for a watermark."),
            report.explanation.sentences);
    for (int number = 0; const Finding& finding : report.findings) {
        QStringList body = finding.sentences;
        if (finding.fix) {
            body << paragraph({Tr::tr("Fix: %1.").arg(finding.fix->label), finding.fix->gain})
                 << Tr::tr("Cost: %1").arg(finding.fix->cost);
        }
        for (const QString& line : finding.code.split(u'\n', Qt::SkipEmptyParts))
            body << Tr::tr("In Flink: %1").arg(line);
        section(QString("%1. %2 [%3]").arg(QString::number(++number), finding.title, causeName(finding.cause)), body);
    }
    if (report.findings.empty())
        section(Tr::tr("No findings."), {});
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
