#include "app/cli/command_line.h"

#include "app/cli/flags.h"
#include "core/text/files/overwriting.h"
#include "core/text/run_text.h"
#include "core/text/tr.h"

#include <QFileDevice>

namespace wmlab {

std::vector<Command> commands() {
    return {
        runCommand(),    explainCommand(), adviseCommand(),  checkCommand(), renderCommand(),
        exportCommand(), watchCommand(),   handoutCommand(), gradeCommand(),
    };
}

std::optional<Command> commandNamed(const QString& name) {
    for (const Command& command : commands()) {
        if (command.name == name)
            return command;
    }
    return std::nullopt;
}

QString inputHelp() {
    return Tr::tr(
        "A scenario, typed lines, a recording or kafka://HOST:PORT/TOPIC. A - is standard input. Each file is one stream.");
}

int execute(const Command& command, QStringList arguments, QIODevice& out, QIODevice& err) {
    QCommandLineParser parser;
    const bool readsFiles = command.argument == "FILE";
    Usage usage{
        Tr::tr("Usage: %1")
                .arg("wmlab " + command.name + u' ' + command.argument + (readsFiles ? "..." : "") + " [flags]") +
            u'\n' + command.summary + u'\n',
        {{Tr::tr("This command"), command.flags}}};
    if (readsFiles) {
        usage.opening += u'\n' + helpRow("FILE", inputHelp());
        usage.groups << commonFlags();
    }
    arguments.removeAt(1);
    Invocation call{parser, out, err};
    try {
        if (parseArguments(parser, usage, arguments, out)) {
            if (const QStringList given = parser.optionNames(); given.contains("o") || given.contains("output"))
                requireNotAnInput(parser.value("output"), call.inputPaths());
            command.run(call);
        }
        if (auto* file = qobject_cast<QFileDevice*>(&out); file != nullptr && !file->flush())
            throw InputError(
                {}, Tr::tr("Writing failed: %1. Free some space, or write somewhere else.").arg(out.errorString()));
    } catch (const InputError& error) {
        tell(err, error.message());
        return kExitBadInput;
    } catch (const RunError& error) {
        tell(err, describe(error).within(parser.positionalArguments().value(0)).message());
        return kExitBadInput;
    } catch (const std::bad_alloc&) {
        tell(err, Tr::tr("There is not enough memory for this. Use fewer windows or events, or allow more memory."));
        return kExitBadInput;
    }
    for (const QString& notice : call.notices)
        tell(err, notice);
    return call.status;
}

void tell(QIODevice& err, const QString& message) {
    err.write("wmlab: " + message.toUtf8() + '\n');
}

} // namespace wmlab
