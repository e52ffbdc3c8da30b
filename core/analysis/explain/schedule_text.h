#pragma once

#include "core/analysis/diagnosis/finding_text.h"

namespace wmlab {

// The wording of the findings on backlogs, alignment, restarts and partitions that begin or end. `exact` is as in
// Explanation.
FindingText describeStateGrowth(const Run& run, const Finding& finding, const facts::StateGrowth& found,
                                QStringList& exact);
FindingText describeAlignmentStall(const Run& run, const Finding& finding, const facts::AlignmentStall& found);
FindingText describeIdleBacklog(const Run& run, const facts::IdleTooSoon& found);
FindingText describeRepeats(const Run& run, const Finding& finding, const facts::RestartRepeats& found);
FindingText describeLatePartition(const Run& run, const facts::LatePartition& found, QStringList& exact);
FindingText describeEndedInput(const Run& run, const facts::InputEnded& found);

} // namespace wmlab
