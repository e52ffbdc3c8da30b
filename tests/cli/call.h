#pragma once

#include "app/cli/command_line.h"

#include <QBuffer>
#include <QFile>
#include <QTemporaryDir>

namespace wmlab::test {

struct Outcome {
    int status = 0;
    QByteArray out;
    QString err;
};

/// Runs `wmlab COMMAND ARGUMENTS…`.
inline Outcome callWith(const QString& command, const QStringList& arguments) {
    QBuffer out;
    QBuffer err;
    out.open(QIODevice::WriteOnly);
    err.open(QIODevice::WriteOnly);
    const int status = execute(*commandNamed(command), QStringList{"wmlab", command} + arguments, out, err);
    return {status, out.data(), QString::fromUtf8(err.data())};
}

/// Runs `wmlab COMMAND FILE FLAGS…` on a file called `input` that holds `text`.
inline Outcome call(const QString& command, const QByteArray& text, const QStringList& flags = {}) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("input"));
    file.open(QIODevice::WriteOnly);
    file.write(text);
    file.close();
    Outcome outcome = callWith(command, QStringList(file.fileName()) + flags);
    outcome.err.remove(folder.path() + '/');
    return outcome;
}

} // namespace wmlab::test
