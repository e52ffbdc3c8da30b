#include "app/cli/command_line.h"

#include <QFile>

int main(int argc, char** argv) {
    using namespace wmlab;
    QFile out;
    QFile err;
    out.open(stdout, QIODevice::WriteOnly);
    err.open(stderr, QIODevice::WriteOnly | QIODevice::Unbuffered);
    const QCoreApplication application(argc, argv);
    const std::optional<Command> command = commandNamed(argc > 1 ? argv[1] : "");
    return command ? execute(*command, QCoreApplication::arguments(), out, err) : kExitBadInput;
}
