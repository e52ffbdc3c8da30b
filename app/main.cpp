#include "app/cli/command_line.h"
#include "app/cli/window_command.h"

#include <QFile>

int main(int argc, char** argv) {
    using namespace wmlab;
    QFile out;
    QFile err;
    out.open(stdout, QIODevice::WriteOnly);
    err.open(stderr, QIODevice::WriteOnly | QIODevice::Unbuffered);
    const std::optional<Command> command = commandNamed(argc > 1 ? argv[1] : "");
    if (!command)
        return openWindow(argc, argv, out, err);
    const QCoreApplication application(argc, argv);
    return execute(*command, QCoreApplication::arguments(), out, err);
}
