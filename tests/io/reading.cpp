#include "tests/io/reading.h"

#include "core/formats/json_fields.h"
#include "core/import/columns/column_names.h"
#include "core/import/layouts/typed/typed_lines.h"
#include "core/import/load.h"
#include "core/text/input_error.h"
#include "tests/support/registry.h"

#include <QBuffer>
#include <QFile>
#include <QRegularExpression>

#include <zlib.h>

namespace wmlab::test {

ReadOptions optionsOf(const QString& flags) {
    const QStringList words = flags.split(' ');
    const auto valueOf = [&words](const QString& flag) {
        return words.contains(flag) ? words.value(words.indexOf(flag) + 1).replace('~', ' ') : QString();
    };
    const auto unitOf = [&](const QString& flag) {
        return words.contains(flag) ? std::optional(parseName<TimeUnit>(valueOf(flag), flag)) : std::nullopt;
    };
    ReadOptions options{.unit = unitOf("--unit"),
                        .arrivalUnit = unitOf("--arrival-unit"),
                        .timeFormat = valueOf("--time-format"),
                        .zone = valueOf("--zone"),
                        .encoding = valueOf("--encoding"),
                        .separator = valueOf("--separator"),
                        .records = valueOf("--records"),
                        .skipBad = words.contains("--skip-bad")};
    if (words.contains("--pace"))
        options.pace = parseDuration(valueOf("--pace"));
    for (const Role role : kRoles)
        choiceFor(options.columns, role) = valueOf(flagOf(optionFor(role)));
    return options;
}

LoadedInput loadBytes(QByteArray bytes, const QString& flags) {
    QBuffer device(&bytes);
    device.open(QIODevice::ReadOnly);
    return load(device, {.name = "file", .options = optionsOf(flags)});
}

QString outcomeOf(const QByteArray& bytes, const QString& flags) {
    try {
        const EventLog log = loadBytes(bytes, flags).scenario.input;
        QStringList lines;
        for (std::size_t row = 0; row < log.size(); ++row)
            lines << typedLineFor(log, row);
        return lines.join("; ");
    } catch (const InputError& error) {
        return error.message();
    }
}

QString misreadingOf(const Case& each) {
    const QString outcome = outcomeOf(each.text, each.flags);
    return outcome == each.expected ? QString() : QString("%1\ngave %2\n").arg(each.text.left(200), outcome);
}

QString misrefusalOf(const Case& each) {
    const QString outcome = outcomeOf(each.text, each.flags);
    const QRegularExpression pattern("^file: .*" + QRegularExpression::escape(each.expected).replace("\\*", ".*"));
    return outcome.contains(pattern) ? QString() : QString("%1\ngave %2\n").arg(each.text.left(200), outcome);
}

QByteArray gzipped(const QByteArray& bytes) {
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    QByteArray input = bytes;
    QByteArray output(bytes.size() + 1000, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(input.data());
    stream.avail_in = static_cast<uInt>(input.size());
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = static_cast<uInt>(output.size());
    deflate(&stream, Z_FINISH);
    output.chop(stream.avail_out);
    deflateEnd(&stream);
    return output;
}

QByteArray contentOf(const QString& relativePath) {
    return contentsOf(sourcePath(relativePath));
}

} // namespace wmlab::test
