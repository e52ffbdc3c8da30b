#include "app/cli/reading_flags.h"

#include "core/io/json_fields.h"
#include "core/io/tr.h"
#include "core/io/typed_lines.h"

namespace wmlab {
namespace {

template <typename Parse>
auto parseFlag(const QCommandLineParser& parser, const QString& name, Parse parse)
    -> std::optional<decltype(parse(QString()))> {
    try {
        if (!parser.isSet(name))
            return std::nullopt;
        return parse(parser.value(name));
    } catch (const InputError& error) {
        throw error.within("--" + name);
    }
}

} // namespace

void addReadingFlags(QCommandLineParser& parser) {
    parser.addOptions({
        {"ts", Tr::tr("The column of timestamps: a name, a number from 1 or a dotted path."), "COLUMN"},
        {"arrival", Tr::tr("The column of arrival times, or - for none."), "COLUMN"},
        {"key", Tr::tr("The column of keys, or - for none."), "COLUMN"},
        {"value", Tr::tr("The column of values to sum, or - for none."), "COLUMN"},
        {"partition", Tr::tr("The column of partitions, or - for none."), "COLUMN"},
        {"stream", Tr::tr("The column of streams, or - for none."), "COLUMN"},
        {"unit", Tr::tr("The unit of numeric timestamps: s, ms, us or ns."), "U"},
        {"arrival-unit", Tr::tr("The unit of numeric arrival times."), "U"},
        {"time-format", Tr::tr("A date pattern in Java's letters."), "PATTERN"},
        {"encoding", Tr::tr("The file's encoding, if not UTF-8 or UTF-16."), "NAME"},
        {"pace", Tr::tr("The time between rows that have no arrival time."), "D"},
        {"skip-bad", Tr::tr("Pass over bad rows, and count them.")},
    });
}

ReadOptions readOptionsFrom(const QCommandLineParser& parser) {
    const auto unit = [](const QString& text) { return parseName<TimeUnit>(text, {}); };
    return {.columns = {parser.value("ts"), parser.value("arrival"), parser.value("key"), parser.value("value"),
                        parser.value("partition"), parser.value("stream")},
            .unit = parseFlag(parser, "unit", unit),
            .arrivalUnit = parseFlag(parser, "arrival-unit", unit),
            .timeFormat = parser.value("time-format"),
            .zone = parser.value("zone"),
            .encoding = parser.value("encoding"),
            .pace = parseFlag(parser, "pace", [](const QString& text) { return parseDuration(text); }),
            .skipBad = parser.isSet("skip-bad")};
}

} // namespace wmlab
