#include "core/analysis/report/report_formats.h"

#include "core/text/text_writer.h"
#include "core/text/tr.h"

#include <QRegularExpression>

namespace wmlab {
namespace {

std::vector<QStringList> textsOf(const Table& table) {
    std::vector<QStringList> grid{table.headings};
    for (const Table::Row& row : table.rows)
        std::ranges::transform(row.cells, std::back_inserter(grid.emplace_back()), &Table::Cell::text);
    return grid;
}

/// The names go last, so that the figures line up in any language.
QStringList plainRows(const Table& table) {
    const std::vector<QStringList> grid = textsOf(table);
    QStringList lines(std::ssize(grid));
    for (qsizetype column = 1; column < table.headings.size(); ++column) {
        qsizetype width = 8;
        for (const QStringList& row : grid)
            width = std::max(width, terminalColumns(row[column]));
        for (qsizetype index = 0; const QStringList& row : grid)
            lines[index++] += QString(width + 3 - terminalColumns(row[column]), u' ') + row[column];
    }
    for (qsizetype index = 0; const QStringList& row : grid)
        lines[index++] += "   " + row[0];
    return lines;
}

QString element(const char* name, const QString& text) {
    return QString("<%1>%2</%1>").arg(name, printable(text).toHtmlEscaped());
}

QString pngAddress(const ReportPicture& picture) {
    return "data:image/png;base64," + QString::fromLatin1(picture.png.toBase64());
}

QString htmlOf(const Section& section) {
    QString html = (section.harmful ? R"(<section class="finding">)" : "<section>") + element("h2", section.title);
    for (const QString& sentence : section.sentences)
        html += element("p", sentence);
    for (const Table& table : section.tables) {
        html += "<table><tr>";
        for (const QString& heading : table.headings)
            html += element("th", heading);
        for (const Table::Row& row : table.rows) {
            html += row.harmful ? R"(</tr><tr class="harm">)" : "</tr><tr>";
            for (const Table::Cell& cell : row.cells)
                html += element("td", cell.text);
        }
        html += "</tr></table>";
    }
    for (const QString& sentence : section.after)
        html += element("p", sentence);
    return html + (section.code.isEmpty() ? QString() : element("pre", section.code)) + "</section>\n";
}

QString markdownEscaped(const QString& text) {
    static const QRegularExpression markup(R"([\\`*_\[\]<>|#&~!$@:]|^[-+=]|(?<=^\d|^\d\d)[.)])");
    QString escaped = printable(text).simplified();
    for (qsizetype at = escaped.indexOf(markup); at >= 0; at = escaped.indexOf(markup, at + 2))
        escaped.insert(at, u'\\');
    return escaped;
}

QString markdownOf(const Section& section) {
    QStringList blocks{"## " + markdownEscaped(section.title)};
    std::ranges::transform(section.sentences, std::back_inserter(blocks), markdownEscaped);
    for (const Table& table : section.tables) {
        QStringList lines;
        for (QStringList row : textsOf(table)) {
            std::ranges::transform(row, row.begin(), markdownEscaped);
            lines << "| " + row.join(" | ") + " |";
        }
        lines.insert(1, "|---|" + QString("--:|").repeated(table.headings.size() - 1));
        blocks << lines.join(u'\n');
    }
    std::ranges::transform(section.after, std::back_inserter(blocks), markdownEscaped);
    // Indented, since the code might hold a fence.
    if (!section.code.isEmpty())
        blocks << "    " + printable(section.code).replace("\n", "\n    ");
    return blocks.join("\n\n") + "\n\n";
}

} // namespace

QString asPlainText(const std::vector<Section>& sections) {
    QStringList lines;
    for (const Section& section : sections) {
        QStringList body = section.sentences;
        for (const Table& table : section.tables)
            body << QStringList(&table == section.tables.data() ? 0 : 1) << plainRows(table);
        body << section.after;
        for (const QString& line : section.code.split(u'\n', Qt::SkipEmptyParts))
            body << Tr::tr("In Flink: %1").arg(line);
        lines << section.title;
        for (const QString& line : body)
            lines << (line.isEmpty() ? line : "  " + printable(line));
        lines << QString();
    }
    return lines.join(u'\n');
}

QString asHtml(const ReportPage& page) {
    QString html =
        "<!DOCTYPE html>\n"
        R"(<html lang=")" +
        Tr::tr("en", "the language's tag in HTML") +
        R"("><head><meta charset="utf-8"/><meta name="viewport" content="width=device-width, initial-scale=1"/>)" +
        element("title", page.title) + R"(<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1e2630; background: #fff; max-width: 62em; margin: auto; padding: 1em }
h1 { font-size: 1.4em } h2 { font-size: 1.15em; margin: .6em 0 .3em } p { margin: .25em 0; overflow-wrap: anywhere }
section, figure { margin: 1em 0 } img { max-width: 100% } figcaption, th { color: #5a6676; font-weight: normal }
.finding { border: 2px solid #c62f1b; border-radius: 8px; padding: 0 1em .6em } .finding h2, .harm { color: #c62f1b }
table { display: inline-table; vertical-align: top; border-collapse: collapse; margin: .5em 2em .5em 0 }
th, td { text-align: right; padding: .1em .6em; border-bottom: 1px solid #e3e7ec } tr :first-child { text-align: left }
pre { background: #f3f5f7; padding: .6em; white-space: pre-wrap; overflow-wrap: anywhere }
</style></head><body>
)" + element("h1", page.title);
    for (const Section& section : page.before)
        html += htmlOf(section);
    for (const ReportPicture& picture : page.pictures)
        html += QString(R"(<figure>%1<img alt="%2" src="%3"/></figure>)")
                    .arg(element("figcaption", picture.title), picture.title.toHtmlEscaped(), pngAddress(picture));
    for (const Section& section : page.after)
        html += htmlOf(section);
    return html + "</body></html>\n";
}

QString asMarkdown(const ReportPage& page) {
    QString text = "# " + markdownEscaped(page.title) + "\n\n";
    QString addresses;
    for (const Section& section : page.before)
        text += markdownOf(section);
    for (int number = 1; const ReportPicture& picture : page.pictures) {
        text += QString("![%1][picture-%2]\n\n").arg(markdownEscaped(picture.title), QString::number(number));
        addresses += QString("[picture-%1]: %2\n").arg(QString::number(number++), pngAddress(picture));
    }
    for (const Section& section : page.after)
        text += markdownOf(section);
    return text + addresses;
}

} // namespace wmlab
