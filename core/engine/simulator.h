#pragma once

#include "core/engine/run.h"

#include <stop_token>

namespace wmlab {

/// Runs scenarios, and goes on from the last one when the next only adds records or time, as a live stream does.
class Simulator {
public:
    Simulator();
    ~Simulator();

    /// The scenario must be valid (core/io/validation.h). Throws RunError or Cancelled, and is usable after either.
    Run run(const Scenario& scenario, const std::stop_token& stop = {});

private:
    class Job;
    std::unique_ptr<Job> m_job;
};

/// A run is a pure function of its scenario.
inline Run simulate(const Scenario& scenario, const std::stop_token& stop = {}) {
    return Simulator().run(scenario, stop);
}

/// Whether `next` is `last` with records or time added at its end, so that its run begins with the run of `last`.
bool continues(const Scenario& next, const Scenario& last);

} // namespace wmlab
