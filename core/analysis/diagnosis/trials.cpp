#include "core/analysis/diagnosis/trials.h"

#include "core/analysis/explain/explanations.h"
#include "core/analysis/problems/stall.h"
#include "core/engine/run_error.h"
#include "core/engine/simulator.h"
#include "core/formats/validation.h"
#include "core/import/columns/plan.h"
#include "core/import/recording.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

using Guess = Trial::Guess;

class Trials {
public:
    Trials(const Run& run, const Recording& recording, const std::vector<Finding>& findings,
           const std::stop_token& stop)
        : m_run(run), m_settings(run.settings()), m_recording(recording), m_findings(findings), m_stop(stop) {}

    std::optional<Trial> withEmptyPartition() const {
        const auto texts = m_recording.texts();
        if (std::ranges::any_of(m_findings, &Finding::stalls) || std::ranges::all_of(texts, [](const auto& text) {
                return text->toldPartitions || !text->plan->field(Role::Partition);
            }))
            return std::nullopt;
        int most = 0;
        for (int index = 0; const Stream& stream : m_settings.streams) {
            if (stream.partitions != m_run.input().partitionsNeeded(index++))
                return std::nullopt;
            most = std::max(most, stream.partitions);
        }
        return withPartitions(Guess::PartitionCount, most + 1);
    }

    std::optional<Trial> withOnePartition() const {
        for (int index = 0; const Stream& stream : m_settings.streams) {
            if (stream.partitions == 1 || !stream.readers || m_run.input().partitionsNeeded(index++) > 0)
                return std::nullopt;
        }
        return withPartitions(Guess::RebalancedRows, 1);
    }

    std::optional<Trial> byPayloadTime() const {
        const QString column = m_recording.texts().front()->plan->payloadTimes.value(0);
        const auto hasIt = [&](const auto& text) { return text->plan->payloadTimes.contains(column); };
        if (!std::ranges::all_of(m_recording.texts(), hasIt))
            return std::nullopt;
        return readAgain(Guess::RecordTimestamp, column, [&](ReadOptions& options) { options.columns.ts = column; });
    }

    std::optional<Trial> inTheOrderOfTheFile() const {
        // A generator for each partition waits for the slowest, and so loses nothing however they are read.
        const bool mayLose = std::ranges::any_of(m_settings.streams, [](const Stream& stream) {
            return stream.partitions > 1 && stream.placement == Placement::Operator;
        });
        if (!mayLose || m_run.scenario().origin.arrivals != Arrivals::RecordTimestamps ||
            std::ranges::all_of(m_recording.texts(), [](const auto& text) { return text->rows.empty(); }))
            return std::nullopt;
        // Slow enough for the watermark to move many times meanwhile.
        Millis pace = 1;
        while (pace < kSecond && pace * static_cast<Millis>(m_run.input().size()) / 1000 < m_settings.interval)
            pace *= 10;
        return readAgain(Guess::LiveReading, durationFlag(pace), [pace](ReadOptions& options) { options.pace = pace; });
    }

private:
    bool isNew(Cause cause) const { return std::ranges::count(m_findings, cause, &Finding::cause) == 0; }

    std::optional<Trial> withPartitions(Guess guess, int count) const {
        Scenario scenario = m_run.scenario();
        for (Stream& stream : scenario.settings.streams)
            stream.partitions = count;
        validate(scenario);
        const Run other = rerun(m_run, scenario.settings, m_stop);
        // With no watermark at all, there is no need to search for who holds it.
        const bool isMute = other.watermarkAt(scenario.until()) == kMinWatermark && summarize(m_run).fired > 0;
        const std::optional<Finding> stall = isMute ? std::nullopt : stallOf(other, m_stop);
        const Cause cause = stall ? stall->cause : count == 1 ? Cause::UnusedReader : Cause::SilentPartition;
        if ((!isMute && !stall) || !isNew(cause))
            return std::nullopt;
        return Trial{guess, QString::number(count), scenario, cause, summarize(other)};
    }

    std::optional<Trial> readAgain(Guess guess, const QString& value,
                                   const std::function<void(ReadOptions&)>& change) const {
        Scenario scenario = m_recording.readAgain(change, m_stop).scenario;
        Settings settings = m_settings;
        settings.start = scenario.settings.start;
        settings.until = scenario.settings.until;
        scenario.settings = settings;
        validate(scenario);
        const Run other = simulate(scenario, m_stop);
        for (const Finding& finding : findCauses(other, m_stop)) {
            if (isNew(finding.cause) && (guess != Guess::LiveReading || finding.cause == Cause::OvertakenPartition))
                return Trial{guess, value, scenario, finding.cause, summarize(other)};
        }
        return std::nullopt;
    }

    const Run& m_run;
    const Settings& m_settings;
    const Recording& m_recording;
    const std::vector<Finding>& m_findings;
    const std::stop_token& m_stop;
};

} // namespace

QString Trial::flag() const {
    return (guess == Guess::RecordTimestamp ? "--ts "
            : guess == Guess::LiveReading   ? "--pace "
                                            : "--partitions ") +
           value;
}

std::vector<Trial> tryAssumptions(const Run& run, const std::vector<Finding>& findings, const QStringList& chosen,
                                  const std::stop_token& stop) {
    const Recording* recording = Recording::of(run.scenario());
    // The guesses are about a job that reads live, and are tried when it does.
    if (recording == nullptr || run.settings().time != TimeCharacteristic::Event || run.reading().isScheduled())
        return {};
    const Run first = run.atStage(0);
    const Trials trials(first, *recording, findings, stop);
    std::vector<Trial> found;
    for (const auto& [flag, attempt] : {std::pair{"partitions", &Trials::withEmptyPartition},
                                        {"partitions", &Trials::withOnePartition},
                                        {"ts", &Trials::byPayloadTime},
                                        {"pace", &Trials::inTheOrderOfTheFile}}) {
        // What cannot be read or run that way says nothing against the guess.
        try {
            if (std::optional<Trial> trial = chosen.contains(flag) ? std::nullopt : (trials.*attempt)())
                found.push_back(std::move(*trial));
        } catch (const InputError&) {
            continue;
        } catch (const RunError&) {
            continue;
        }
    }
    return found;
}

QString trialText(const Trial& trial, const Summary& before) {
    QStringList sentences;
    switch (trial.guess) {
    case Guess::PartitionCount:
        sentences << Tr::tr(
            "The number of partitions was inferred, and a dump cannot show an empty last partition. If there is one, the job stalls.");
        break;
    case Guess::RebalancedRows:
        sentences << Tr::tr(
            "The rows name no partition, so they were dealt over as many as there are readers. If the source has only one, the other readers stall the job.");
        break;
    case Guess::RecordTimestamp:
        sentences
            << Tr::tr(
                   "Kafka's record timestamp was used as the event time. If the job goes by %1, the verdict is another.")
                   .arg(trial.value);
        break;
    case Guess::LiveReading:
        sentences << Tr::tr(
            "Each record was read as soon as it was written. Read in the file's order, as a backlog would be, one partition overtakes the others.");
        break;
    }
    if (trial.after.late != before.late)
        sentences
            << Tr::tr("Dropped events go from %1 to %2.").arg(countText(before.late), countText(trial.after.late));
    if (trial.after.fired != before.fired)
        sentences << Tr::tr("Firings go from %1 to %2.").arg(countText(before.fired), countText(trial.after.fired));
    return paragraph(sentences);
}

} // namespace wmlab
