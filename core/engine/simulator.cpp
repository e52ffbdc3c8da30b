#include "core/engine/simulator.h"

#include "core/base/limits.h"
#include "core/engine/history/stage_output.h"
#include "core/engine/operators/stage_operator.h"
#include "core/engine/run_error.h"
#include "core/engine/schedule/schedule.h"
#include "core/engine/sources/sources.h"

#include <functional>

namespace wmlab {
namespace {

/// Records that the sources take before the first stage may have them.
constexpr std::size_t kSliceRows = 16 * kChunkRows;

/// Whether only records or time were added, whatever became of the other settings.
bool onlyGrew(const Scenario& next, const Scenario& last) {
    const std::size_t taken = last.input.size();
    return !last.settings.finish && next.until() >= last.until() && next.input.startsWith(last.input) &&
           (next.input.size() == taken || next.input.at()[taken] >= last.until());
}

/// The settings that the sources depend on. It clears the others, so that a setting added later counts by default.
auto forSources(Settings settings) {
    const std::pair input(topologyOf(settings), isJoin(settings.stages.front()));
    settings.sql = {};
    settings.checkpoint.reset();
    settings.until.reset();
    settings.finish = false;
    settings.zone.clear();
    settings.transit = 0;
    settings.stages.clear();
    for (Stream& stream : settings.streams)
        stream.name.clear();
    return std::pair(settings, input);
}

/// What a stage depends on besides its input.
auto forStage(const Settings& settings, std::size_t index) {
    Stage stage = settings.stages[index];
    stage.parallelism = 1;
    return std::tuple(stage, settings.api, settings.time,
                      settings.time == TimeCharacteristic::Processing ? settings.transit : 0);
}

} // namespace

struct Run::Caches {
    CondensedInput<MaxTimestamps> maxima;
    CondensedInput<LocalAggregation> sums;
};

/// The making of one run.
class Simulator::Pass {
public:
    /// Takes the simulator's state, so that a pass that throws halfway leaves none behind.
    Pass(Simulator& owner, const Scenario& scenario, const std::stop_token& stop)
        : m_owner(owner), m_last(owner.m_last.get()), m_sources(std::move(owner.m_sources)),
          m_operators(std::exchange(owner.m_operators, {})), m_caches(owner.m_caches ? *owner.m_caches : Run::Caches()),
          m_stop(stop), m_parts{scenario, Reading(scenario, m_last != nullptr ? m_last->arrivals : Reading())} {
        m_parts.reading = m_parts.arrivals;
        if (m_last == nullptr || forSources(scenario.settings) != forSources(m_last->scenario.settings))
            return;
        const Scenario& last = m_last->scenario;
        if (scenario.until() == last.until() && scenario.settings.finish == last.settings.finish &&
            scenario.input.size() == last.input.size() && scenario.input.startsWith(last.input))
            m_upstream = Upstream::Same;
        else if (m_sources && !scenario.needsSchedule() && onlyGrew(scenario, last))
            m_upstream = Upstream::Grew;
    }

    /// `alongside` is called with the rows that the sources have finished and their steps, while they go on.
    const SourceHistory& runSources(const std::function<void(const StageInput&, std::size_t)>& alongside = {}) {
        if (m_upstream == Upstream::Same) {
            m_parts.reading = m_last->reading;
            m_parts.source = m_last->source;
            return *m_parts.source;
        }
        const Scenario& scenario = m_parts.scenario;
        if (scenario.needsSchedule()) {
            m_sources = nullptr;
            ScheduledSources played = playSchedule(scenario, m_parts.arrivals, m_stop);
            m_parts.reading = std::move(played.reading);
            m_parts.source = std::make_shared<const SourceHistory>(std::move(played.history));
            return *m_parts.source;
        }
        const std::size_t size = scenario.input.size();
        if (m_upstream == Upstream::Changed) {
            m_sources = nullptr;
            m_sources = std::make_unique<Sources>(scenario.settings);
            const auto pieces = renew(&Run::Caches::maxima, MaxTimestamps::of(scenario.settings));
            // Nothing flows back from a stage, so the sources can work one slice ahead of it on another core.
            StageInput done{m_parts.reading.log()};
            for (std::size_t ready = 0; ready < size; ready += kSliceRows) {
                done.steps = m_sources->history().steps;
                parallelFor(alongside && ready > 0 ? 2 : 1, [&](std::size_t part) {
                    if (part == 0)
                        m_sources->take(m_parts.reading, pieces, std::min(size, ready + kSliceRows), m_stop);
                    else
                        alongside(done, ready);
                });
            }
        } else {
            m_sources->take(m_parts.reading, {}, size, m_stop);
        }
        m_sources->advanceTo(scenario.until(), m_stop);
        if (scenario.settings.finish)
            m_sources->finish(scenario.until());
        m_parts.source = std::make_shared<const SourceHistory>(m_sources->history());
        return *m_parts.source;
    }

    Run runAll() {
        const Settings& settings = m_parts.scenario.settings;
        m_operators.resize(settings.stages.size());
        try {
            m_runsAlongside = m_upstream == Upstream::Changed && !m_parts.scenario.needsSchedule();
            if (m_runsAlongside) {
                startAfresh(0);
                runSources(
                    [this](const StageInput& flow, std::size_t end) { m_operators[0]->take(inputOf(0, flow), end); });
            } else {
                runSources();
            }
            while (m_parts.stages.size() < settings.stages.size())
                m_parts.stages.push_back(runStage(m_parts.stages.size()));
        } catch (RunError& error) {
            error.stage = settings.stages.size() > 1 ? static_cast<int>(m_parts.stages.size()) : -1;
            throw;
        }
        m_parts.caches = m_owner.m_caches;
        m_owner.m_last = std::make_shared<const Run::Parts>(std::move(m_parts));
        m_owner.m_sources = std::move(m_sources);
        m_owner.m_operators = std::move(m_operators);
        return {m_owner.m_last, 0};
    }

private:
    /// How the input of the next part compares with the last run's.
    enum class Upstream { Same, Grew, Changed };

    template <typename Rule>
    std::span<const typename CondensedInput<Rule>::Piece> renew(CondensedInput<Rule> Run::Caches::*which,
                                                                const std::optional<Rule>& rule) {
        m_caches.*which = CondensedInput<Rule>(rule, m_parts.reading, m_caches.*which, m_stop);
        m_owner.m_caches = std::make_shared<const Run::Caches>(m_caches);
        return (m_caches.*which).pieces();
    }

    void startAfresh(std::size_t index) {
        const Settings& settings = m_parts.scenario.settings;
        m_upstream = Upstream::Changed;
        m_operators[index] = typeOf(settings.stages[index].kind).makeOperator(settings, settings.stages[index]);
        if (index == 0)
            m_sums = renew(&Run::Caches::sums, LocalAggregation::of(m_parts.scenario));
    }

    StageOperator::Input inputOf(std::size_t index, const StageInput& flow) const {
        std::size_t mostWindows = limits::kWindows;
        for (const auto& earlier : m_parts.stages)
            mostWindows -=
                std::min(mostWindows, earlier->history.windows.size() + earlier->history.join.matches.size());
        return {flow,
                index == 0 && m_parts.scenario.settings.time == TimeCharacteristic::Ingestion ? flow.records.at()
                                                                                              : flow.records.ts(),
                m_sums.first(index == 0 ? m_sums.size() : 0),
                m_parts.scenario.until(),
                mostWindows,
                m_stop};
    }

    std::shared_ptr<const Run::StagePart> runStage(std::size_t index) {
        const Settings& settings = m_parts.scenario.settings;
        if (m_upstream == Upstream::Changed
                ? index > 0 || !m_runsAlongside
                : index >= m_last->stages.size() || (m_upstream == Upstream::Grew && !m_operators[index]) ||
                      forStage(settings, index) != forStage(m_last->scenario.settings, index))
            startAfresh(index);
        if (m_upstream == Upstream::Same)
            return m_last->stages[index];

        Run::StagePart part;
        if (index == 0) {
            part.input = {m_parts.reading.log(), m_parts.source->steps};
        } else {
            const Run::StagePart& before = *m_parts.stages.back();
            part.input = m_upstream == Upstream::Grew ? m_last->stages[index]->input : StageInput();
            part.input.records.setKeys(before.keys);
            appendStageOutput(m_parts.scenario, index - 1, before.input, before.history, part.input);
        }
        if (settings.api == Api::Sql && hasWindows(settings.stages[index]) && settings.restoresCheckpoints())
            restoreWatermarks(part.input.steps);
        if (settings.stages[index].keyed)
            part.keys = part.input.records.keys();
        else
            part.keys.intern({});
        m_operators[index]->advance(inputOf(index, part.input));
        part.history = m_operators[index]->history();
        return std::make_shared<const Run::StagePart>(std::move(part));
    }

    Simulator& m_owner;
    const Run::Parts* m_last;
    std::unique_ptr<Sources> m_sources;
    std::vector<std::unique_ptr<StageOperator>> m_operators;
    Run::Caches m_caches;
    const std::stop_token& m_stop;
    Run::Parts m_parts;
    Upstream m_upstream = Upstream::Changed;
    /// The first stage takes what the sources have finished while they go on.
    bool m_runsAlongside = false;
    std::span<const CondensedInput<LocalAggregation>::Piece> m_sums;
};

Simulator::Simulator() = default;
Simulator::Simulator(const Run& last) : m_last(last.m_parts), m_caches(m_last->caches) {}
Simulator::~Simulator() = default;

Run Simulator::run(const Scenario& scenario, const std::stop_token& stop) {
    return Pass(*this, scenario, stop).runAll();
}

SourceHistory Simulator::sources(const Scenario& scenario, const std::stop_token& stop) {
    return Pass(*this, scenario, stop).runSources();
}

bool isContinuationOf(const Scenario& next, const Scenario& last) {
    Settings expected = last.settings;
    expected.until = next.settings.until;
    expected.finish = next.settings.finish;
    return next.settings == expected && onlyGrew(next, last);
}

} // namespace wmlab
