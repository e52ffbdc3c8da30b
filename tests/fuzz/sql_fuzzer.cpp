#include "core/formats/validation.h"
#include "core/sql/job.h"
#include "core/sql/script_edit.h"
#include "core/text/input_error.h"
#include "tests/fuzz/fuzzing.h"

using namespace wmlab;

// Any text is refused with a message, or gives valid settings. The script that is kept gives the same job again, and
// can be edited.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    Settings settings;
    try {
        settings = sqlJob(QString::fromUtf8(data, static_cast<qsizetype>(size))).appliedTo({});
    } catch (const InputError& error) {
        fuzz::require(!error.problem().isEmpty());
        return 0;
    }
    validate(settings);
    const std::optional<SqlJob> again = sqlJobOf(settings);
    fuzz::require(again && again->appliedTo({}).stages == settings.stages);
    settings.streams.front().strategy.delay = 1234;
    settings.streams.front().strategy.idleness = kMinute;
    editedScript(settings);
    return 0;
}
