#include "app/document/example.h"

#include "core/import/layouts/typed/typed_lines.h"

namespace wmlab {

Document::Contents firstExample() {
    Scenario scenario{Settings::forNewInput()};
    for (const char* line : {"a 1", "a 4", "a 3", "a 8", "a 12", "a 6", "a 16", "a 13", "a 7", "a 19", "a 22", "a 15",
                             "a 26", "a 24", "a 28"})
        applyTypedLine(scenario, parseTypedLine(line), 2 * kSecond);
    scenario.origin = {};
    return {scenario, true};
}

} // namespace wmlab
