#pragma once

#include "core/analysis/diagnosis/findings.h"
#include "core/analysis/search.h"

namespace wmlab {

/// Alignment has done its work once it cuts the peak of state by this factor.
inline constexpr std::size_t kStateCut = 5;

/// What the checks for each cause share. It keeps a reference to the stop token.
class Diagnosis {
public:
    Diagnosis(const Run& examined, const std::stop_token& token);

    /// The run that is examined, at its first stage.
    const Run run;
    const Settings& settings;
    const std::stop_token& stop;
    const Summary before;
    const TrafficSurvey survey;
    const Millis maxWait;
    std::vector<Finding> findings;

    std::optional<Run> tryRun(const Settings& changed) const { return tryRerun(run, changed, stop); }
    /// The figures of tryRun(). The same settings are run only once.
    std::optional<Summary> tryFigures(const Settings& changed);
    /// Adds a finding that shows at one of the input's records.
    void report(Cause cause, Facts facts, std::size_t harm, std::size_t row);

private:
    std::vector<std::pair<Settings, std::optional<Summary>>> m_tried;
};

struct Drop {
    std::size_t row;
    /// How far it was below the watermark.
    Millis behind;
    /// The further delay or lateness that would have kept its window open.
    Millis need;
};

/// The records that the run's stage dropped, in their order.
std::vector<Drop> dropsOf(const Run& run);

/// Finds times in the wrong unit. Returns whether they make all other checks pointless.
bool findWrongUnit(Diagnosis& diagnosis);
/// Days that start at the wrong hour.
void findDayOffset(Diagnosis& diagnosis);
/// Finds wrong clocks. Returns the run as it would be without them, if what that run drops is worth looking into.
std::optional<Run> findWrongClocks(Diagnosis& diagnosis);
/// Finds why `run` dropped events.
void findDrops(Diagnosis& diagnosis, const Run& run);
/// Pairs that late rows cost that run, where Flink drops none of those rows.
void findMissedPairs(Diagnosis& diagnosis, const Run& run);
/// Results that one of Flink's own bugs has changed.
void findFlinkBugs(Diagnosis& diagnosis);
/// Records that alignment keeps waiting for an input that has nothing to read. It replaces that input's other findings.
void findAlignmentStall(Diagnosis& diagnosis);
/// State that piles up because partitions drift apart. It comes after the findings on who holds the watermark.
void findStateGrowth(Diagnosis& diagnosis);
/// Results that the job would not give without its restarts.
void findRestartRepeats(Diagnosis& diagnosis);
/// Results that have stopped, or never began, while events keep coming.
std::optional<Finding> findNoResults(const Diagnosis& diagnosis);
/// Events that the job has not read when the run ends.
void findUnreadEvents(Diagnosis& diagnosis);
/// Proposes settings for each finding, runs them, and keeps the results as its choices.
void proveFixes(Diagnosis& diagnosis);

/// With a generator for each partition, wherever several share one.
Settings withSourcePlacement(Settings settings, const EventLog& input);
/// A timeout for idleness that the stream's busiest input does not reach in its ordinary pauses.
Millis usualTimeout(const TrafficSurvey& survey, int stream, Millis maxWait);
/// A duration that people would type: 6 s, 15 s, 2 min, 8 h.
Millis roundedUp(Millis duration);
Millis roundedDown(Millis duration);

} // namespace wmlab
