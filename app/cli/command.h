#pragma once

#include "core/analysis/advice/advice.h"
#include "core/import/read_options.h"

#include <QCommandLineParser>
#include <QJsonObject>

class QIODevice;

namespace wmlab {

/// One call of a command: its parsed flags, and where it prints.
struct Invocation {
    const QCommandLineParser& flags;
    QIODevice& out;
    /// These go to standard error if the command succeeds, so that a failure is one message.
    QStringList notices;
    /// The exit status, unless it throws.
    int status = 0;

    /// Reads the files and applies the setting flags. The scenario is valid. Throws InputError.
    /// `keepsCopy` is as in ReadOptions.
    LoadedInput load(bool keepsCopy = false);
    /// Every file that the command line names as an input, scripts and configuration too.
    QStringList inputPaths() const;
    /// The value of --max-late. Throws InputError.
    LateTarget lateTarget() const;
    /// The value of a flag, which must be one of `choices`. The first stands for a flag that is absent.
    QString choice(const QString& flag, const QStringList& choices) const;
    void print(const QString& text) const;
    void print(const QJsonObject& json) const;
};

/// `wmlab NAME FILE [flags]`. It fails by throwing InputError or RunError.
struct Command {
    QString name;
    QString summary;
    /// The flags that only this command has.
    QList<QCommandLineOption> flags;
    void (*run)(Invocation&);
    /// It may draw, and so needs a QApplication, though no display.
    bool draws = false;
    /// What follows its name. Only a command that takes a FILE has the setting, column and reading flags.
    QString argument = "FILE";
};

Command runCommand();
Command renderCommand();
Command explainCommand();
Command adviseCommand();
Command checkCommand();
Command exportCommand();
Command watchCommand();
Command handoutCommand();
Command gradeCommand();

} // namespace wmlab
