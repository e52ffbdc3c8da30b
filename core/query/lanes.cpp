#include "core/query/lanes.h"
#include "core/model/backlog.h"

namespace wmlab {

std::vector<Lane> lanesOf(const Run& run) {
    std::vector<Lane> lanes;
    if (run.stageIndex() > 0)
        return lanes;
    for (int index = 0; const Stream& stream : run.settings().streams) {
        const int partitions = stream.placement == Placement::Source ? stream.partitions : 0;
        for (int partition = 0; partition < partitions; ++partition)
            lanes.push_back({index, stream.readerOf(partition), partition});
        for (int reader = partitions; reader < stream.readerCount(); ++reader)
            lanes.push_back({index, reader, -1});
        ++index;
    }
    return lanes;
}

Lane laneOf(const Settings& settings, int stream, int partition) {
    const Stream& spec = settings.streams[static_cast<std::size_t>(stream)];
    return {stream, spec.readerOf(partition), spec.placement == Placement::Source ? partition : -1};
}

Lane laneOf(const Run& run, std::size_t row) {
    return laneOf(run.settings(), run.input().route()[row].stream, run.partitionOf(row));
}

std::optional<Lane> holderAt(const Run& run, Millis at) {
    const std::size_t count = countUpTo(run.source().holds, at);
    if (run.stageIndex() > 0 || count == 0 || run.source().holds[count - 1].stream < 0)
        return std::nullopt;
    const Hold& hold = run.source().holds[count - 1];
    return Lane{hold.stream, hold.reader, hold.partition};
}

const Column<SourceStep>& stepsOf(const SourceHistory& source, const Lane& lane) {
    const StreamHistory& history = source.streams[static_cast<std::size_t>(lane.stream)];
    return lane.partition < 0 ? history.readers[static_cast<std::size_t>(lane.reader)]
                              : history.partitions[static_cast<std::size_t>(lane.partition)];
}

LaneState laneStateAt(const Run& run, const Lane& lane, Millis at) {
    LaneWalker walker(run, {&lane, 1});
    walker.moveTo(at);
    return walker.state(0);
}

SourceStep streamStateAt(const Run& run, std::size_t stream, Millis at) {
    const StreamHistory& history = run.source().streams[stream];
    if (topologyOf(run.settings()) == Topology::TwoInputs)
        return stateAt(history.valve, at);
    SourceStep least{at, kMaxWatermark, 0, true};
    for (const Column<SourceStep>& reader : history.readers) {
        if (const SourceStep state = stateAt(reader, at); !state.idle && state.watermark <= least.watermark)
            least = state;
    }
    return least;
}

std::size_t waitingAt(const Run& run, const Lane& lane, Millis at) {
    const Stream& stream = run.settings().streams[static_cast<std::size_t>(lane.stream)];
    const int end = !run.reading().isScheduled() ? 0 : lane.partition < 0 ? stream.partitions : lane.partition + 1;
    std::size_t records = 0;
    for (int partition = lane.partition < 0 ? lane.reader : lane.partition; partition < end;
         partition += stream.readerCount()) {
        const Column<WaitingStep>& steps =
            run.reading().waiting(static_cast<std::size_t>(lane.stream), static_cast<std::size_t>(partition));
        const std::size_t count = countUpTo(steps, at);
        records += count == 0 ? 0 : steps[count - 1].records;
    }
    return records;
}

std::size_t waitingAt(const Run& run, Millis at) {
    std::size_t records = 0;
    for (const Lane& lane : run.reading().isScheduled() ? lanesOf(run.atStage(0)) : std::vector<Lane>())
        records += waitingAt(run, lane, at);
    return records;
}

Millis lastEventfulTime(const Run& run) {
    const Scenario& scenario = run.scenario();
    const EventLog& log = run.reading().log();
    if (!isAllBacklog(scenario) || log.empty() || scenario.settings.finish)
        return scenario.until();
    const Column<InputStep>& steps = run.source().steps;
    const Millis last = std::max(log.at().back(), steps.empty() ? kMinWatermark : steps.back().at);
    return last + std::min(saturatedDifference(scenario.until(), last),
                           saturatedDifference(last, scenario.settings.start) / 10 + scenario.settings.interval);
}

LaneWalker::LaneWalker(const Run& run, std::span<const Lane> lanes) : m_run(run) {
    for (const Lane& lane : lanes)
        m_tracks.push_back(
            {lane, &stepsOf(run.source(), lane), &stepsOf(run.source(), {lane.stream, lane.reader, -1})});
}

void LaneWalker::moveTo(Millis at) {
    const auto hasCome = [at](const auto& step) { return step.at <= at; };
    m_at = at;
    m_holds.seek(m_run.source().holds, hasCome);
    for (Track& track : m_tracks)
        track.taken.seek(*track.steps, hasCome);
}

LaneState LaneWalker::state(std::size_t lane) const {
    const Track& track = m_tracks[lane];
    const SourceStep own =
        track.taken.row() == 0 ? SourceStep{0, kMinWatermark, 0, false} : (*track.steps)[track.taken.row() - 1];
    const Hold hold = m_holds.row() == 0 ? Hold{} : m_run.source().holds[m_holds.row() - 1];
    const bool atTheLevel = !own.idle && hold.stream >= 0 && own.watermark == hold.watermark;
    // The holder's own reader is never idle, so only a tie with it costs a search.
    const bool holds = atTheLevel && ((hold.stream == track.lane.stream && hold.reader == track.lane.reader) ||
                                      !stateAt(*track.readerSteps, m_at).idle);
    return {own.watermark, own.idle, holds, own.paused, own.standing};
}

int colourIndex(const Settings& settings, int stream, int partition) {
    for (const Stream& earlier : std::span(settings.streams).first(static_cast<std::size_t>(stream)))
        partition += std::max(earlier.partitions, earlier.readerCount());
    return partition;
}

int colourIndex(const Settings& settings, const Lane& lane) {
    return colourIndex(settings, lane.stream, lane.partition < 0 ? lane.reader : lane.partition);
}

} // namespace wmlab
