#pragma once

#include "core/engine/simulator.h"
#include "core/import/layouts/typed/typed_lines.h"
#include "core/import/load.h"
#include "tests/core/random_scenario.h"
#include "tests/support/registry.h"

#include <rapidcheck.h>

namespace wmlab::test {

inline Scenario troubleCase(const QString& name) {
    return loadFile(sourcePath("tests/flink/cases/trouble/" + name + ".json")).scenario;
}

/// Typed lines, apart by semicolons, on the settings for new input.
inline Scenario typed(const QByteArray& lines) {
    Scenario scenario{Settings::forNewInput()};
    for (const QByteArray& line : lines.split(';'))
        applyTypedLine(scenario, parseTypedLine(line.toStdString()));
    return scenario;
}

/// Checks the property for `each` seeds in each of RapidCheck's cases.
inline bool holdsForAnySeed(std::uint32_t each, const std::function<void(std::uint32_t)>& property) {
    return rc::check([&] {
        const auto seed = *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
        for (std::uint32_t variant = 0; variant < each; ++variant) {
            RC_LOG() << "seed " << seed + variant << '\n';
            property(seed + variant);
        }
    });
}

inline Scenario smallScenario(std::uint32_t seed) {
    return randomScenario(seed, 1 + seed % 40);
}

} // namespace wmlab::test
