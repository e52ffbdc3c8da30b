#pragma once

#include "core/engine/run.h"

#include <stop_token>

namespace wmlab {

class Sources;

/// Runs scenarios: input → reading → sources → stage → stage → … Each part is kept from the last run if nothing that it
/// depends on has changed, and goes on from there if the scenario only gained records or time, as a live stream does.
class Simulator {
public:
    Simulator();
    /// As if `last` had been its last run.
    explicit Simulator(const Run& last);
    ~Simulator();

    /// Gives the run at its first stage. The scenario must be valid (core/formats/validation.h).
    /// Throws RunError or Cancelled, and is usable after either.
    Run run(const Scenario& scenario, const std::stop_token& stop = {});
    /// Gives only the source() of that run, without running any stage.
    SourceHistory sources(const Scenario& scenario, const std::stop_token& stop = {});

private:
    class Pass;

    std::shared_ptr<const Run::Parts> m_last;
    /// Kept even if the run that made them was cancelled, as most are while a slider moves.
    std::shared_ptr<const Run::Digests> m_digests;
    // The state behind m_last, or null.
    std::unique_ptr<Sources> m_sources;
    std::vector<std::unique_ptr<StageOperator>> m_operators;
};

/// A run is a pure function of its scenario.
inline Run simulate(const Scenario& scenario, const std::stop_token& stop = {}) {
    return Simulator().run(scenario, stop);
}

/// The run of the same input under other settings, at the same stage. It reuses what they leave as it was.
inline Run rerun(const Run& run, const Settings& settings, const std::stop_token& stop = {}) {
    return Simulator(run).run({settings, run.scenario().input, run.scenario().origin}, stop).atStage(run.stageIndex());
}

/// Whether `next` is `last` with records or time added at its end, so that its run begins with the run of `last`.
bool continues(const Scenario& next, const Scenario& last);

} // namespace wmlab
