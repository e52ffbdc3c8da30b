#include "app/cli/command_line.h"
#include "app/cli/window_command.h"
#include "app/window/language.h"
#include "core/text/files/system.h"

#include <QApplication>
#include <QFile>

int main(int argc, char** argv) {
    using namespace wmlab;
    keepFreedMemory();
    setUpStandardStreams();
    surviveFileSizeLimit();
    QFile out;
    QFile err;
    out.open(stdout, QIODevice::WriteOnly);
    err.open(stderr, QIODevice::WriteOnly | QIODevice::Unbuffered);
    const QStringList arguments = programArguments(argc, argv);
    const std::optional<Command> command = commandNamed(arguments.value(1));
    if (!command)
        return openWindow(argc, argv, out, err);
#ifndef Q_OS_WIN
    if (command->draws) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt warns of the desktop that it does not find.
        qputenv("QT_LOGGING_RULES", "*.warning=false");
    }
#endif
    // Qt is given no arguments, since it would take some, such as --style, for its own.
    int none = 1;
    const auto application =
        command->draws ? std::make_unique<QApplication>(none, argv) : std::make_unique<QCoreApplication>(none, argv);
    applyLanguage({});
    return execute(*command, arguments, out, err);
}
