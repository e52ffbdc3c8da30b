#pragma once

#include "core/engine/summary.h"

#include <QStringList>

#include <stop_token>

namespace wmlab {

/// Sentences on what was assumed: arrivals, units, and settings that are at their defaults.
/// `chosen` names the settings that the user is known to have set, as their flags do: `delay`, `window` and so on.
QStringList assumptionsOf(const Scenario& scenario, const QStringList& chosen = {});

/// What a job does with times in seconds if its timestamp assigner hands them over as they are.
struct UnmultipliedRun {
    Scenario scenario;
    Summary summary;
    /// Says that the assigner must multiply by 1,000, and what happens if it does not.
    QString text;
};

/// Nothing unless the run's timestamps were read as seconds. Throws Cancelled.
std::optional<UnmultipliedRun> withoutMultiplying(const Run& run, const std::stop_token& stop = {});

} // namespace wmlab
