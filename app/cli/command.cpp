#include "app/cli/command.h"

#include "app/cli/flags.h"
#include "app/cli/reading_flags.h"
#include "core/io/input_error.h"
#include "core/io/load.h"
#include "core/io/text_writer.h"
#include "core/io/tr.h"

#include <QJsonDocument>

namespace wmlab {

LoadedInput Invocation::load() {
    const QStringList files = flags.positionalArguments();
    if (files.size() != 1)
        throw InputError({}, Tr::tr("Name one file, or - for standard input."));
    const SettingFlags settings(flags);
    LoadedInput loaded = loadFile(files.front(), readOptionsFrom(flags));
    settings.applyTo(loaded.scenario);
    notices << loaded.notices;
    return loaded;
}

QString Invocation::choice(const QString& flag, const QStringList& choices) const {
    QString value = flags.isSet(flag) ? flags.value(flag) : choices.front();
    if (!choices.contains(value))
        throw InputError("--" + flag, Tr::tr("“%1” is not known. Use one of: %2.").arg(value, choices.join(", ")));
    return value;
}

void Invocation::print(const QString& text) const {
    TextWriter writer(out);
    (writer << text.toStdString()).flush();
}

void Invocation::print(const QJsonObject& json) const {
    print(QString::fromUtf8(QJsonDocument(json).toJson()));
}

} // namespace wmlab
