#include "core/import/bytes/text.h"
#include "core/import/live/line_decoder.h"
#include "core/text/input_error.h"
#include "tests/fuzz/fuzzing.h"

using namespace wmlab;

namespace {

void typeAndTypeAgain(std::string_view text, const ReadOptions& options) {
    Scenario scenario;
    try {
        applyTypedLine(scenario, parseTypedLine(text, options));
    } catch (const InputError& error) {
        fuzz::require(!error.problem().isEmpty());
    }
    if (scenario.input.empty())
        return;
    Scenario again;
    applyTypedLine(again, parseTypedLine(typedLineFor(scenario.input, 0).toStdString()));
    fuzz::require(again.input == scenario.input);
}

QStringList decoded(std::string_view input, const ReadOptions& options, std::size_t packet) {
    QStringList seen;
    LineDecoder decoder(
        options, {[&](const TypedLine& line) { seen << text::toQString(line.key) << QString::number(line.record.ts); },
                  [&](const BadLine& bad) { seen << QString::number(bad.line) << bad.cause; }});
    for (std::size_t at = 0; at < input.size(); at += packet)
        decoder.feed(input.substr(at, packet));
    decoder.finish();
    return seen;
}

} // namespace

// A typed record can be written back exactly, and a live stream reads the same however its packets are cut.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    std::string_view input(data, size);
    const ReadOptions options = fuzz::takeOptions(input);
    for (std::string_view rest = input; !rest.empty();)
        typeAndTypeAgain(text::takeLine(rest), options);
    try {
        const QStringList inPackets = decoded(input, options, 1 + size % 5);
        const bool same = !fuzz::isReadTwice(size) || inPackets == decoded(input, options, size);
        // How many replacement characters stand for bytes that do not decode is the decoder's affair.
        fuzz::require(same || !options.encoding.isEmpty() || !text::isUtf8(input));
        parseDuration(text::toQString(input), true);
    } catch (const InputError& error) {
        fuzz::require(!error.problem().isEmpty());
    }
    return 0;
}
