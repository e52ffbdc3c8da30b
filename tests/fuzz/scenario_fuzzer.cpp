#include "core/formats/scenario_file.h"
#include "core/text/input_error.h"
#include "tests/fuzz/fuzzing.h"

#include <QBuffer>

using namespace wmlab;

// Any text is refused with a message, or gives a scenario that can be saved and opens with the same records.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    Scenario scenario;
    try {
        scenario = readScenario(std::string(data, size));
    } catch (const InputError& error) {
        fuzz::require(!error.problem().isEmpty());
        return 0;
    }
    QBuffer saved;
    saved.open(QIODevice::WriteOnly);
    writeScenario(scenario, saved);
    fuzz::require(readScenario(saved.data().toStdString()).input == scenario.input);
    return 0;
}
