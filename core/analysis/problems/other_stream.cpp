#include "core/analysis/problems/other_stream.h"

#include "core/analysis/problems/detectors.h"

namespace wmlab {
namespace {

struct SilentStream : SilenceProblem {
    int stream = 0;

    QString cause() const override { return "other-stream"; }
    QString silentInput(const Wording& words) const override { return words.name(stream); }

    ProblemText describe(Wording& words) const override {
        return otherStreamText(words, stream, describeSilence(words).front());
    }
    Proposals proposeFixes(const Examination& examination, const Settings& from) const override {
        return proposeIdleness(examination, from, stream, silence.length());
    }
};

/// A stream that has events, with timestamps far behind those of the main stream.
struct StreamBehind : Problem {
    int stream = 0;
    Traffic traffic;
    Millis behind = 0;

    QString cause() const override { return "other-stream"; }
    bool isAtTheSources() const override { return true; }
    bool isSymptomOf(const Problem& other) const override { return other.cause() == "zone-shift"; }

    ProblemText describe(Wording& words) const override {
        return otherStreamText(
            words, stream,
            Tr::tr("The timestamps of %1 advanced by %2, and end %3 behind the others.")
                .arg(words.name(stream), words.rounded(traffic.timestampSpan()), words.rounded(behind)));
    }
    Proposals proposeFixes(const Examination& examination, const Settings& from) const override {
        const Millis longest = std::max(traffic.longestSilence.length(), traffic.lastSilence.length());
        return proposeIdleness(examination, from, stream, longest);
    }
};

} // namespace

ProblemText otherStreamText(const Wording& words, int stream, const QString& observation) {
    return {Tr::tr("%1 holds back the watermark").arg(words.name(stream)),
            {observation, isJoin(words.settings.stages.front())
                              ? Tr::tr("The join takes the lower watermark of its two streams.")
                              : Tr::tr("The operator takes the lowest watermark of all its streams.")}};
}

StreamIs findOtherStream(Holds& holds, int stream) {
    const Traffic& traffic = holds.survey.byStream[stream];
    const Traffic& main = holds.survey.byStream[holds.survey.mainStream()];
    // A stream whose records only had to wait to be read is not silent. It may have a backlog.
    const bool onlyWaited = holds.run.reading().caughtUpAt() && traffic.events > 0 && holds.overdue.windows == 0;
    if (holds.settings.streams.size() < 2 || onlyWaited)
        return StreamIs::StillSuspect;

    const Suspect suspect{stream, std::nullopt, traffic, holds.settings.streams.size(), main.events};
    if (const std::optional<HarmfulSilence> harmful = holds.harmfulSilence(suspect)) {
        const auto problem = std::make_shared<SilentStream>();
        problem->stream = stream;
        problem->silence = harmful->silence;
        holds.addInSilence(problem, *harmful);
        return StreamIs::Explained;
    }
    const Millis behind = traffic.lagWhileSending(main.maxTs);
    if (holds.overdue.windows == 0 || traffic.events == 0 || behind <= kWindowsFarBehind * holds.maxWait ||
        !holds.holdsBack(suspect, holds.until, main.maxTs))
        return StreamIs::StillSuspect;
    const auto problem = std::make_shared<StreamBehind>();
    problem->stream = stream;
    problem->traffic = traffic;
    problem->behind = behind;
    holds.addAtEnd(problem, holds.isMostOverdue());
    return StreamIs::Explained;
}

} // namespace wmlab
