#include "core/analysis/diagnosis/verdict.h"

#include "core/analysis/diagnosis/assumptions.h"
#include "core/analysis/lateness/lateness_text.h"
#include "core/sql/job.h"
#include "core/sql/script_edit.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

FindingText describeWithoutFigures(const Run& run, const Finding& finding) {
    FindingText text = describe(run, finding);
    const auto clear = [](ChoiceText& choice) {
        choice = {.label = choice.label, .results = "–", .dropped = "–", .wait = "–", .code = choice.code};
    };
    clear(text.asItIs);
    std::ranges::for_each(text.choices, clear);
    return text;
}

void addStallsOnly(Verdict& verdict, const Run& run) {
    std::erase_if(verdict.findings, std::not_fn(isAtTheSources));
    for (Finding& finding : verdict.findings) {
        finding.overdue = 0;
        finding.rejected.clear();
        verdict.texts.push_back(describeWithoutFigures(run, finding));
    }
}

} // namespace

Verdict verdictOn(const Run& run, const QStringList& chosen, const std::stop_token& stop) {
    Verdict verdict{leftOutOf(run.scenario()), summarize(run), diagnose(run, stop)};
    verdict.assumptions = assumptionsOf(run.scenario(), chosen);
    const QStringList scriptNotes =
        (editedScript(run.settings()) ? sqlJobOf(run.settings())->notes : QStringList()) + verdict.leftOut.otherTexts();
    if (!verdict.leftOut.isComplete()) {
        addStallsOnly(verdict, run);
        verdict.notes = scriptNotes;
        return verdict;
    }
    verdict.marker = findLateMarker(run, stop);
    verdict.trials = tryAssumptions(run, verdict.findings, chosen, stop);
    verdict.notes = notesOn(run, verdict.summary) + scriptNotes;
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
