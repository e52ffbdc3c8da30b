#pragma once

#include <QString>

namespace wmlab {

/// While it exists, this thread translates into one language. All other threads keep the program's language, also
/// those that help this one in a parallelFor().
class ThreadLanguage {
public:
    /// `language` is a code such as "zh". A language with no catalogue gets English.
    explicit ThreadLanguage(QString language);
    ~ThreadLanguage();
    Q_DISABLE_COPY_MOVE(ThreadLanguage)

    /// The language of this thread. Empty if it has none of its own.
    static QString current();

    /// Installs the translator that this class needs. Call it after installing all others, since Qt asks the last one
    /// first. The application owns it.
    static void installTranslator();

private:
    QString m_language;
    const QString* m_previous;
};

} // namespace wmlab
