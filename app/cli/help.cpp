#include "app/cli/help.h"

#include "core/text/input_error.h"
#include "core/text/text_writer.h"
#include "core/text/tr.h"

#include <QIODevice>
#include <QTextBoundaryFinder>

namespace wmlab {
namespace {

constexpr qsizetype kNameColumns = 26;
constexpr qsizetype kLineColumns = 80;

QString flagsOf(const QCommandLineOption& flag) {
    QStringList names;
    for (const QString& name : flag.names())
        names << (name.size() == 1 ? "-" : "--") + name;
    return (names.join(", ") + u' ' + flag.valueName()).trimmed();
}

} // namespace

QString helpRow(const QString& name, const QString& text) {
    QStringList lines{("  " + name + "  ").leftJustified(kNameColumns)};
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, text);
    for (qsizetype from = 0; breaks.toNextBoundary() > 0; from = breaks.position()) {
        const QString word = text.mid(from, breaks.position() - from);
        if (terminalColumns(lines.back() + word.trimmed()) > kLineColumns)
            lines << QString(kNameColumns, u' ');
        lines.back() += word;
    }
    return lines.join(u'\n').append(u'\n').replace(" \n", "\n");
}

bool parseArguments(QCommandLineParser& parser, Usage usage, const QStringList& arguments, QIODevice& out) {
    usage.groups << FlagGroup{Tr::tr("Help"),
                              {{{"h", "help"}, Tr::tr("Show this help.")}, {"version", Tr::tr("Show the version.")}}};
    QString help = usage.opening;
    for (const auto& [title, flags] : std::as_const(usage.groups)) {
        parser.addOptions(flags);
        help += flags.isEmpty() ? QString() : u'\n' + title + u'\n';
        for (const QCommandLineOption& flag : flags)
            help += helpRow(flagsOf(flag), flag.description());
    }
    if (!parser.parse(arguments))
        throw InputError({}, Tr::tr("%1 See wmlab --help.").arg(parser.errorText()));
    if (parser.isSet("help"))
        out.write(help.toUtf8());
    else if (parser.isSet("version"))
        out.write("wmlab " WMLAB_VERSION "\n");
    return !parser.isSet("help") && !parser.isSet("version");
}

} // namespace wmlab
