#pragma once

#include <QCommandLineParser>

class QIODevice;

namespace wmlab {

struct FlagGroup {
    QString title;
    QList<QCommandLineOption> flags;
};

/// What a command, or the window, takes.
struct Usage {
    /// The lines of --help that come before the flags.
    QString opening;
    QList<FlagGroup> groups;
};

/// Gives the parser the flags and `arguments`, which begin with the program's name.
/// Returns false if it has answered --help or --version on `out`. Throws InputError.
bool parseArguments(QCommandLineParser& parser, Usage usage, const QStringList& arguments, QIODevice& out);

/// A line of --help, or more if the text is long: a name, and what it is for in a second column.
QString helpRow(const QString& name, const QString& text);

} // namespace wmlab
