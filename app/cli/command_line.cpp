#include "app/cli/command_line.h"

#include "app/cli/flags.h"
#include "core/io/run_text.h"
#include "core/io/tr.h"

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
        "A scenario, typed lines, a recording or kafka://HOST:PORT/TOPIC; - is standard input. Several are several streams.");
}

bool parseArguments(QCommandLineParser& parser, const QStringList& arguments, QIODevice& out) {
    parser.addOption({{"h", "help"}, Tr::tr("Show this help.")});
    parser.addOption({"version", Tr::tr("Show the version.")});
    if (!parser.parse(arguments))
        throw InputError({}, Tr::tr("%1 See wmlab --help.").arg(parser.errorText()));
    if (parser.isSet("help"))
        out.write(parser.helpText().toUtf8());
    else if (parser.isSet("version"))
        out.write("wmlab " WMLAB_VERSION "\n");
    return !parser.isSet("help") && !parser.isSet("version");
}

int execute(const Command& command, QStringList arguments, QIODevice& out, QIODevice& err) {
    QCommandLineParser parser;
    parser.setApplicationDescription(command.summary);
    if (command.argument == "FILE")
        parser.addPositionalArgument("FILE", inputHelp(), command.name + " FILE...");
    else
        parser.addPositionalArgument(command.argument, {}, command.name + u' ' + command.argument);
    parser.addOptions(command.flags);
    if (command.argument == "FILE")
        addCommonFlags(parser);
    arguments.removeAt(1);
    Invocation call{parser, out};
    try {
        if (parseArguments(parser, arguments, out))
            command.run(call);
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
