#include "app/cli/window_command.h"

#include "app/cli/command_line.h"
#include "app/cli/flags.h"
#include "app/document/example.h"
#include "app/window/appearance.h"
#include "app/window/file_actions.h"
#include "app/window/language.h"
#include "app/window/shell.h"
#include "core/io/tr.h"

#include <QApplication>

namespace wmlab {
namespace {

/// What the command line asks of the window.
struct Request {
    QString file;
    ReadOptions options;
    SettingFlags settings;
    Document::Contents first;
};

/// Gives nothing if it has answered --help or --version. Throws InputError.
std::optional<Request> parseRequest(QIODevice& out) {
    QString description =
        Tr::tr("Watermark Lab makes event time in Apache Flink visible. With no command it opens its window.") + "\n";
    for (const Command& command : commands())
        description += QString("\n  wmlab %1 FILE  %2").arg(command.name, -7).arg(command.summary);
    QCommandLineParser parser;
    parser.setApplicationDescription(description);
    parser.addPositionalArgument("FILE", Tr::tr("A scenario, typed lines or a recording; - is standard input."),
                                 "[FILE]");
    if (!parseArguments(parser, QCoreApplication::arguments(), out))
        return std::nullopt;
    const QStringList files = parser.positionalArguments();
    if (files.size() > 1)
        throw InputError(files.front(),
                         Tr::tr("This is not a command, and the window opens one file. See wmlab --help."));
    Request request{files.value(0), readOptionsFrom(parser), SettingFlags(parser), {{Settings::forNewInput()}}};
    if (files.isEmpty()) {
        request.first = firstExample();
        request.settings.applyTo(request.first.scenario);
    }
    return request;
}

} // namespace

int openWindow(int& argc, char** argv, QIODevice& out, QIODevice& err) {
    std::optional<Request> request;
    try {
        const QCoreApplication withoutDisplay(argc, argv);
        applyLanguage({});
        request = parseRequest(out);
    } catch (const InputError& error) {
        tell(err, error.message());
        return kExitBadInput;
    }
    if (!request)
        return 0;

    const QApplication application(argc, argv);
    setUpAppearance();
    applyLanguage(chosenLanguage());
    Workspace workspace;
    workspace.document.open(request->first);
    const Shell shell(workspace);
    MainWindow& window = shell.window();
    if (!request->file.isEmpty())
        window.files().open(request->file, request->options,
                            [settings = request->settings](Scenario& scenario) { settings.applyTo(scenario); });
    return QApplication::exec();
}

} // namespace wmlab
