#include "core/analysis/diagnosis/choice_text.h"

#include "core/analysis/compare/setting_changes.h"
#include "core/analysis/explain/explanations.h"
#include "core/export/sql_code.h"
#include "core/text/run_text.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <cmath>

namespace wmlab {

ChoiceText figuresOf(const QString& label, const Summary& summary, Cause cause) {
    if (cause == Cause::StateGrowth)
        return {label, countText(summary.peakState), countText(summary.late),
                roughDurationText(summary.catchUp.value_or(0))};
    const std::optional<double> wait = summary.robustWait;
    // A tenth of a second is as fine as a choice needs.
    return {label, countText(summary.fired), countText(summary.late),
            wait ? roughDurationText(std::llround(std::min(*wait, 0x1p62) / 100) * 100) : waitText(wait)};
}

ChoiceText describeChoice(const Scenario& scenario, const Finding& finding, const Choice& choice) {
    const Settings& settings = scenario.settings;
    const bool stageIsJoin = isJoin(settings.stages.front());
    const Summary& before = finding.before;
    const Summary& after = choice.after;
    const SettingChanges changes = describeChanges(settings, choice.settings);
    const ChoiceText was = figuresOf({}, before, finding.cause);
    ChoiceText text = figuresOf(changes.label, after, finding.cause);
    QStringList gains;
    QStringList costs;
    if (finding.cause == Cause::StateGrowth) {
        gains << Tr::tr("The peak of state goes from %1 to %2.")
                     .arg(countText(before.peakState), countText(after.peakState));
        if (after.catchUp > before.catchUp && text.wait != was.wait)
            costs << (before.catchUp ? Tr::tr("Catching up takes %1 in place of %2.")
                                           .arg(roughDurationText(*after.catchUp), roughDurationText(*before.catchUp))
                                     : Tr::tr("Catching up takes %1.").arg(roughDurationText(*after.catchUp)));
    }
    if (after.unread != before.unread)
        (after.unread < before.unread ? gains : costs)
            << Tr::tr("Records left unread go from %1 to %2.").arg(countText(before.unread), countText(after.unread));
    if (finding.cause == Cause::DayOffset)
        gains << Tr::tr("Every window starts at midnight.");
    if (after.late != before.late)
        (after.late < before.late ? gains : costs)
            << Tr::tr("Dropped events go from %1 to %2.").arg(was.dropped, text.dropped);
    if (after.fired != before.fired) {
        // With lateness, fewer firings may only mean fewer repeats.
        (after.fired > before.fired || (after.open <= before.open && !gains.isEmpty()) ? gains : costs)
            << (stageIsJoin ? Tr::tr("Results go from %1 to %2.") : Tr::tr("Firings go from %1 to %2."))
                   .arg(countText(before.fired), countText(after.fired));
    }
    if (stageIsJoin && settings.stages.size() == 1 && after.open != before.open)
        (after.open < before.open ? gains : costs)
            << Tr::tr("Rows still held go from %1 to %2.").arg(countText(before.open), countText(after.open));
    if (finding.cause == Cause::MissedPairs)
        gains << Tr::tr("Rows behind the watermark go from %1 to %2.")
                     .arg(countText(before.behind), countText(after.behind));
    if (before.robustWait && after.robustWait && was.wait != text.wait && finding.cause != Cause::StateGrowth)
        (*after.robustWait < *before.robustWait ? gains : costs)
            << Tr::tr("The mean wait for a result goes from %1 to %2.").arg(was.wait, text.wait);
    text.gain = paragraph(gains);
    text.cost = paragraph(costs + changes.risks);
    text.code = settings.api == Api::Sql ? changedSqlLines(scenario, choice.settings) : changes.code;
    return text;
}

} // namespace wmlab
