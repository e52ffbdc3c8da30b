#pragma once

#include "core/analysis/diagnosis/problem.h"
#include "core/analysis/diagnosis/survey.h"
#include "core/analysis/explain/waiting.h"

namespace wmlab {

/// A result that came late weighs this much beside one that never came.
inline constexpr double kWeightOfSlowResult = 0.25;

/// A generator or a whole stream that may be holding the watermark.
struct Suspect {
    int stream;
    /// Unset for a whole stream.
    std::optional<Lane> generator;
    const Traffic& traffic;
    /// How many inputs of its kind there are, and how many events such an input usually has.
    std::size_t peers;
    std::size_t usualEvents;
};

struct HarmfulSilence {
    Silence silence;
    bool stalls;
};

/// Results that are overdue, and the problems that hold them back. A result is overdue if the newest event has passed
/// its end by the watermark delay, and it has not come.
class Holds {
public:
    /// Calls kHoldDetectors, and takes at most one run. Keeps a reference to `traffic`. Throws Cancelled.
    Holds(const Run& examined, const TrafficSurvey& traffic, const std::stop_token& stop);

    struct Unfired {
        std::size_t windows = 0;
        std::size_t events = 0;
    };

    const Scenario scenario;
    const Settings& settings = scenario.settings;
    const TrafficSurvey& survey;
    /// At the first operator whose results wait for watermarks, and without the end of the input.
    const Run run;
    const Millis until = scenario.until();
    const Millis maxWait = maxWaitFor(run.stage());
    const std::optional<Waiting> waiting = firstWaiting(run, until);
    /// The watermark that one generator over all events would have reached.
    Millis dueWatermark = kMinWatermark;
    Unfired overdue;
    /// By stream, the indexes of its generators.
    std::vector<std::vector<std::size_t>> generatorsOf;
    Problems problems;

    /// The problems that stall the job, worst first.
    Problems stalls() const;

    Unfired unfiredUpTo(Millis watermark) const;
    /// The stream's generators. None if its rows are rebalanced, since they are then all alike.
    std::vector<Suspect> partitionsOf(int stream) const;
    /// The suspect's generator, as its user knows it: a source subtask with one partition is named by that partition.
    Lane displayedInput(const Suspect& suspect) const;
    SourceState stateOf(const Suspect& suspect, Millis at) const;
    /// Whether the suspect counted towards the watermark then, and alone kept it over a window behind `maxTimestamp`.
    bool holdsBack(const Suspect& suspect, Millis at, Millis maxTimestamp) const;
    std::optional<HarmfulSilence> harmfulSilence(const Suspect& suspect) const;
    /// Whether the partition had events in the silence, which were only read later.
    bool isBacklog(const Suspect& suspect, const Silence& silence) const;
    /// Orders silences: one that lasts to the end comes first, and then the longer.
    bool isWorse(const HarmfulSilence& one, const HarmfulSilence& other) const;
    bool isMostOfTheInput(Millis duration) const;
    bool isMostOverdue() const { return 2 * overdue.events > survey.all.events; }

    /// Adds a problem that holds results back when the run ends. Its harm is at least the overdue events.
    void addAtEnd(const std::shared_ptr<Problem>& problem, bool stalls);
    /// Adds a problem that held results back during the silence, if any result did wait.
    void addInSilence(const std::shared_ptr<Problem>& problem, const HarmfulSilence& harmful);

private:
    bool isUnusual(const Traffic& traffic, const Silence& silence, std::size_t occasions) const;

    /// Each look at an earlier moment reads all the windows of that time, which is slow.
    int m_looksBackLeft = 4;
};

/// A partition or a stream that had no events.
struct SilenceProblem : Problem {
    Silence silence;

    virtual QString silentInput(const Wording& words) const = 0;
    virtual QStringList describeSilence(Wording& words) const;
    bool isAtTheSources() const override { return true; }
};

} // namespace wmlab
