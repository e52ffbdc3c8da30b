#include "core/analysis/problems/detectors.h"

namespace wmlab {
namespace {

struct LateResults : DropProblem {
    QString cause() const override { return "late-result"; }

    ProblemText describe(Wording& words) const override {
        return {
            Tr::tr("Operator %1 drops results of the operator before it").arg(stage),
            {Tr::tr(
                 "A window that fires again for a late event emits its result behind the watermark. For the next operator, such a result is late."),
             Tr::tr("Results dropped there: %1.").arg(countText(dropped)), worstSentence(words)}};
    }

    Proposals proposeFixes(const Examination& /*examination*/, const Settings& from) const override {
        return {withLatenessForWorst(from)};
    }
};

} // namespace

void findLateResults(Examination& examination) {
    for (std::size_t stage = 1; stage < examination.run.stageCount(); ++stage) {
        const Run run = examination.run.atStage(stage);
        if (run.history().late.empty())
            continue;
        LateResults problem;
        problem.explainByWorst(run, dropsOf(run));
        examination.add(problem);
    }
}

} // namespace wmlab
