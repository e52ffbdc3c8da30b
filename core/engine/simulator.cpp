#include "core/engine/simulator.h"

#include "core/engine/keyed_operator.h"
#include "core/engine/sources.h"
#include "core/model/parallel.h"

namespace wmlab {
namespace {

/// Records that one half of the job takes before the two meet again.
constexpr std::size_t kSliceRows = 16 * kChunkRows;

} // namespace

class Simulator::Job {
public:
    explicit Job(Settings settings) : m_settings(std::move(settings)), m_sources(m_settings), m_operator(m_settings) {}

    const Scenario& scenario() const { return m_scenario; }

    Run advance(const Scenario& scenario, const std::stop_token& stop) {
        // Nothing flows back from the operator, so the sources work one slice ahead of it on another thread.
        const std::size_t size = scenario.input.size();
        std::size_t ready = std::min(size, m_scenario.input.size() + kSliceRows);
        m_sources.take(scenario, ready, stop);
        while (ready < size) {
            throwIfStopped(stop);
            const Column<InputStep> steps = m_sources.history().steps;
            const std::size_t next = std::min(size, ready + kSliceRows);
            parallelFor(2, [&](std::size_t half) {
                if (half == 0)
                    m_operator.take(scenario, ready, steps, stop);
                else
                    m_sources.take(scenario, next, stop);
            });
            ready = next;
        }
        m_sources.advanceTo(scenario.until(), stop);
        if (scenario.settings.finish)
            m_sources.finish(scenario.until());
        m_operator.take(scenario, size, m_sources.history().steps, stop);
        m_operator.advanceTo(scenario.until(), m_sources.history().steps);
        m_scenario = scenario;
        return {scenario, m_sources.history(), m_operator.history()};
    }

private:
    Settings m_settings;
    Scenario m_scenario;
    Sources m_sources;
    KeyedOperator m_operator;
};

Simulator::Simulator() = default;
Simulator::~Simulator() = default;

Run Simulator::run(const Scenario& scenario, const std::stop_token& stop) {
    // Held here, so that a job that throws halfway is dropped.
    std::unique_ptr<Job> job = std::move(m_job);
    if (!job || !continues(scenario, job->scenario())) {
        job = nullptr;
        job = std::make_unique<Job>(scenario.settings);
    }
    Run run = job->advance(scenario, stop);
    m_job = std::move(job);
    return run;
}

bool continues(const Scenario& next, const Scenario& last) {
    Settings expected = last.settings;
    expected.until = next.settings.until;
    expected.finish = next.settings.finish;
    const std::size_t taken = last.input.size();
    return !last.settings.finish && next.settings == expected && next.until() >= last.until() &&
           next.input.startsWith(last.input) && (next.input.size() == taken || next.input.at()[taken] >= last.until());
}

} // namespace wmlab
