#pragma once

#include <QStringList>

#include <vector>

namespace wmlab {

/// The file of --kafka-config. Nothing of it is kept anywhere else.
struct KafkaProperties {
    struct Property {
        QString name;
        QString value;
        std::size_t line;
    };

    /// An empty path gives none. Throws InputError.
    static KafkaProperties read(const QString& path);
    /// Masks the secret values in a message from librdkafka or a broker, which may quote them.
    QString withoutSecrets(QString text) const;

    std::vector<Property> all;
};

} // namespace wmlab
