#include "core/base/limits.h"
#include "core/import/load.h"
#include "core/import/preview.h"
#include "core/text/input_error.h"
#include "tests/fuzz/fuzzing.h"

#include <QBuffer>

using namespace wmlab;

// Any bytes are refused with a message, or give a log that keeps the engine's rules and that the preview foresaw.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    std::string_view input(data, size);
    const ReadOptions options = fuzz::takeOptions(input);
    QByteArray bytes = QByteArrayView(input).toByteArray();
    const Preview preview = fuzz::isReadTwice(size) ? previewBytes(bytes, options) : Preview();
    QBuffer device(&bytes);
    device.open(QIODevice::ReadOnly);
    try {
        const Scenario scenario = load(device, {.options = options}).scenario;
        fuzz::require(preview.problem.isEmpty());
        Millis arrival = scenario.settings.start;
        for (std::size_t row = 0; row < scenario.input.size(); ++row) {
            const Record record = scenario.input[row];
            fuzz::require(record.at >= std::exchange(arrival, record.at) && record.at <= limits::kTime);
            fuzz::require(std::abs(record.ts) <= limits::kTime &&
                          record.route.stream < scenario.settings.streams.size());
            fuzz::require(!record.isEvent() || record.key < scenario.input.keys().size());
        }
    } catch (const InputError& error) {
        fuzz::require(!error.problem().isEmpty());
    }
    return 0;
}
