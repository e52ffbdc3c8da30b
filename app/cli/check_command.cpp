#include "app/cli/command.h"
#include "core/analysis/diagnosis/finding_text.h"
#include "core/analysis/problems/stall.h"
#include "core/engine/simulator.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

void executeCheck(Invocation& call) {
    const QString format = call.choice("format", {"text", "json"});
    const LateTarget target = call.lateTarget();
    const Run run = simulate(call.load().scenario);
    const Summary summary = summarize(run);
    const std::size_t allowed = target.allowedAmong(summary.events);
    const std::optional<Finding> stall = summary.events > 0 ? stallOf(run) : std::nullopt;
    const bool passes = summary.late <= allowed && !stall;
    call.status = passes ? 0 : 1;
    if (format == "json") {
        call.print(QJsonObject{{"passed", passes},
                               {"events", static_cast<qint64>(summary.events)},
                               {"late", static_cast<qint64>(summary.late)},
                               {"allowed", static_cast<qint64>(allowed)},
                               {"stalled", stall.has_value()},
                               {"cause", stall ? causeName(stall->cause) : QJsonValue()}});
        return;
    }
    QStringList lines{passes ? Tr::tr("Passed.") : Tr::tr("Failed. wmlab explain says why, and what to do."),
                      Tr::tr("Dropped: %1 of %2 events (%3). Allowed: %4.")
                          .arg(countText(summary.late), countText(summary.events),
                               shareText(summary.late, summary.events), countText(allowed))};
    if (stall)
        lines << Tr::tr("The job has stalled: %1").arg(describe(run, *stall).title);
    call.print(lines.join(u'\n') + u'\n');
}

} // namespace

Command checkCommand() {
    return {"check",
            Tr::tr("Exit with 1 if too much is dropped or the job has stalled."),
            {{"max-late", Tr::tr("The share, such as 0.1%, or the count that may be dropped; 0 if absent."), "N", "0"},
             {"format", Tr::tr("text (the default) or json."), "F"}},
            executeCheck};
}

} // namespace wmlab
