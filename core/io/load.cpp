#include "core/io/load.h"

#include "core/io/input_error.h"
#include "core/io/recording/text.h"
#include "core/io/recording/text_source.h"
#include "core/io/scenario_file.h"
#include "core/io/tr.h"
#include "core/io/typed_lines.h"

#include <QFile>
#include <QFileInfo>

namespace wmlab {

LoadedInput loadFile(const QString& path, const ReadOptions& options, const Progress& progress) {
    const bool standard = path == QLatin1String("-");
    const QString name = standard ? Tr::tr("standard input") : path;
    QFile file(path);
    if (!(standard ? file.open(0, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw InputError(
            name, Tr::tr("The file cannot be opened: %1. Check its name and permissions.").arg(file.errorString()));
    return load(file, name, options, progress);
}

LoadedInput load(QIODevice& device, const QString& name, const ReadOptions& options, const Progress& progress) try {
    TextSource source(device, options.encoding);
    std::string all;
    while (source.append(all, 1 << 20)) {
    }
    if (text::trimmed(all).starts_with('{'))
        return {.scenario = readScenario(std::move(all), progress), .isScenario = true};
    LoadedInput loaded{.scenario = {Settings::forNewInput()}};
    loaded.scenario.origin.arrivals = Arrivals::Paced;
    std::string_view rest = all;
    for (std::size_t line = 1; !rest.empty(); ++line) {
        try {
            applyTypedLine(loaded.scenario, parseTypedLine(text::takeLine(rest), options),
                           options.pace.value_or(kSecond));
        } catch (const InputError& error) {
            throw error.within(text::linePlace(line));
        }
    }
    return loaded;
} catch (const InputError& error) {
    throw error.within(name);
}

} // namespace wmlab
