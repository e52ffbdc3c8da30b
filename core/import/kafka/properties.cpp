#include "core/import/kafka/properties.h"

#include "core/import/bytes/text_source.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextStream>

namespace wmlab {

KafkaProperties KafkaProperties::read(const QString& path) {
    if (path.isEmpty())
        return {};
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(path, whyNotOpened(file));
    QTextStream lines(file.read(qint64{1} << 20));
    if (!file.atEnd())
        throw InputError(path, Tr::tr("It exceeds the limit of 1 MiB. Give a file of librdkafka's properties."));
    KafkaProperties properties;
    for (std::size_t number = 1; !lines.atEnd(); ++number) {
        const QString line = lines.readLine().trimmed();
        if (line.isEmpty() || line.startsWith(u'#') || line.startsWith(u'!'))
            continue;
        if (!line.contains(u'='))
            throw InputError(LineNumber{number}, Tr::tr("This is not a property. Write NAME=VALUE.")).within(path);
        properties.all.push_back({line.section(u'=', 0, 0).trimmed(), line.section(u'=', 1).trimmed(), number});
    }
    return properties;
}

QString KafkaProperties::withoutSecrets(QString text) const {
    // This lists what is no secret, so that any property that librdkafka adds later is masked.
    static const QRegularExpression open(
        R"(^(security\.protocol|sasl\.mechanisms?|bootstrap\.servers|(enable|api)\..*|.*\.(location|ms|bytes))$)");
    QStringList secrets;
    for (const Property& property : all) {
        if (!property.value.isEmpty() && !property.name.contains(open))
            secrets << property.value;
    }
    std::ranges::sort(secrets, std::greater(), &QString::size);
    for (const QString& secret : secrets)
        text.replace(secret, "***");
    return text;
}

} // namespace wmlab
