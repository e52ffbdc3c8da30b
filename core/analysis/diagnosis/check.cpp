#include "core/analysis/diagnosis/check.h"

namespace wmlab {

CheckResult check(const Run& run, LateTarget target) {
    const Summary summary = summarize(run);
    CheckResult result{summary.events, summary.late, target.allowedAmong(summary.events), findCauses(run)};
    std::erase_if(result.failures, [](const Finding& finding) { return !finding.failsCheck(); });
    return result;
}

} // namespace wmlab
