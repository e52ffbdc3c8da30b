#include "core/analysis/diagnosis/verdict.h"

#include "core/analysis/diagnosis/assumptions.h"
#include "core/analysis/lateness/lateness_text.h"
#include "core/sql/job.h"
#include "core/sql/script_edit.h"
#include "core/text/tr.h"

namespace wmlab {

Verdict verdictOn(const Run& run, const QStringList& chosen, const std::stop_token& stop) {
    Verdict verdict{summarize(run), diagnose(run, stop)};
    verdict.marker = findLateMarker(run, stop);
    verdict.trials = tryAssumptions(run, verdict.findings, chosen, stop);
    verdict.notes = notesOn(run, verdict.summary);
    verdict.assumptions = assumptionsOf(run.scenario(), chosen);
    if (editedScript(run.settings()))
        verdict.notes << sqlJobOf(run.settings())->notes;
    bool isMarkerSaid = !verdict.marker;
    for (const Finding& finding : verdict.findings) {
        FindingText& text = verdict.texts.emplace_back(describe(run, finding));
        if ((finding.cause == Cause::LateTail || finding.cause == Cause::DelayTooSmall) &&
            !std::exchange(isMarkerSaid, true))
            text.sentences.insert(1, markerText(run, *verdict.marker));
    }
    if (!isMarkerSaid)
        verdict.notes.prepend(markerText(run, *verdict.marker));
    verdict.allClear << (verdict.summary.events == 0
                             ? Tr::tr("There are no events to judge the job by. Give it a recording or a topic too.")
                             : Tr::tr("None of the usual causes of missing or dropped results shows."));
    if (run.scenario().origin.arrivals != Arrivals::Given)
        verdict.allClear << Tr::tr(
            "That rests on arrival times that were assumed, and on the settings being those of your job.");
    return verdict;
}

} // namespace wmlab
