#include "core/analysis/problems/detectors.h"

namespace wmlab {
namespace {

/// A silence that holds nothing back yet, because timestamps from the future have moved the watermark past it.
struct HiddenSilence : Problem {
    std::shared_ptr<const SilenceProblem> hidden;

    QString cause() const override { return hidden->cause(); }
    bool isAtTheSources() const override { return true; }

    ProblemText describe(Wording& words) const override {
        return {.title = Tr::tr("%1 is silent").arg(hidden->silentInput(words)),
                .sentences =
                    hidden->describeSilence(words) << Tr::tr(
                        "Timestamps from the future hide this. Once they are fixed, it will hold back the watermark."),
                .dependsOnArrivals = true};
    }
};

} // namespace

void findHiddenSilences(Examination& examination) {
    const std::optional<Run> corrected = examination.comparableRunWithCorrectClocks();
    if (!corrected || findByCause(examination.problems, {"future-timestamp"}) == nullptr)
        return;
    const Holds holds(*corrected, examination.survey, examination.stop);
    for (const auto& hold : holds.problems) {
        HiddenSilence problem;
        problem.hidden = std::dynamic_pointer_cast<SilenceProblem>(hold);
        problem.at = hold->at;
        if (problem.hidden && findByCause(examination.problems, {hold->cause()}) == nullptr)
            examination.add(problem);
    }
}

} // namespace wmlab
