#include "app/cli/command.h"
#include "core/engine/simulator.h"
#include "core/formats/file_version.h"
#include "core/formats/scenario_file.h"
#include "core/formats/trace.h"
#include "core/text/run_text.h"
#include "core/text/tr.h"

#include <QJsonArray>

namespace wmlab {
namespace {

QJsonObject withStages(QJsonObject json, const Run& run) {
    QJsonArray stages;
    for (std::size_t index = 0; usesStageList(run.scenario()) && index < run.stageCount(); ++index)
        stages << summaryToJson(summarizeStage(run.atStage(index)));
    if (!stages.isEmpty())
        json["stages"] = stages;
    return json;
}

void executeRun(Invocation& call) {
    const QString format = call.choice("format", {"summary", "json", "trace", "windows", "scenario"});
    const LoadedInput loaded = call.load();
    if (format == "scenario") {
        writeScenario(loaded.scenario, call.out);
        return;
    }
    const Run run = simulate(loaded.scenario);
    if (format == "trace") {
        writeTrace(run, call.out);
    } else if (format == "windows") {
        writeFirings(run, call.out);
    } else {
        Summary summary = summarize(run);
        summary.skipped = loaded.skipped;
        if (format == "json")
            call.print(withStages(summaryToJson(summary), run));
        else
            call.print(summaryText(run, summary));
    }
}

} // namespace

Command runCommand() {
    return {"run",
            Tr::tr("Print what Flink would do with the input."),
            {{"format", Tr::tr("summary (the default), json, trace, windows or scenario."), "F"}},
            executeRun};
}

} // namespace wmlab
