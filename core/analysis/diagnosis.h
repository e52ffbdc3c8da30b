#pragma once

#include "core/analysis/findings.h"
#include "core/analysis/survey.h"
#include "core/io/time_text.h"

namespace wmlab {

/// What the checks for each cause share. It keeps references to the run and the stop token.
class Diagnosis {
public:
    Diagnosis(const Run& examined, const std::stop_token& token);

    const Run& run;
    const Settings& settings;
    const std::stop_token& stop;
    const Summary before;
    const TrafficSurvey survey;
    const TimeText text;
    const Millis maxWait;
    std::vector<Finding> findings;

    /// Nothing if the settings do not fit the input, or their run fails.
    std::optional<Run> tryRun(const Settings& changed) const;
    /// Runs the candidates in turn, and takes the first that helps and drops no more, or else the first that helps.
    std::optional<Fix> bestFix(const std::vector<Settings>& candidates) const;
    /// The fix that led to this run, whether or not it helps.
    Fix fixFor(const Run& fixed) const;
    /// Keeps the finding, with the fix's code and, for idleness, a warning if arrivals were assumed.
    void report(Finding finding);
};

/// Why results are missing or slow.
void findStalls(Diagnosis& diagnosis);
/// Why events were dropped.
void findDrops(Diagnosis& diagnosis);
/// Times in the wrong unit, and days that start at the wrong hour. Returns whether the unit is wrong.
bool findCalendarFaults(Diagnosis& diagnosis);

/// The nearest of 1, 2, 5, 10, 20, 30 s, 1 min and the like: durations that people would type.
Millis roundedUp(Millis duration);
Millis roundedDown(Millis duration);

} // namespace wmlab
