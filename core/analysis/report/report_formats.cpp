#include "core/analysis/report/report_formats.h"

#include "core/text/html.h"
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

/// The first column, with the names, is printed last, so that the numbers line up in any language.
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

QString pngAddress(const ReportPicture& picture) {
    return "data:image/png;base64," + QString::fromLatin1(picture.png.toBase64());
}

constexpr const char* kReportStyle = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1e2630; background: #fff; max-width: 62em; margin: auto; padding: 1em }
h1 { font-size: 1.4em } h2 { font-size: 1.15em; margin: .6em 0 .3em } p { margin: .25em 0; overflow-wrap: anywhere }
section, figure { margin: 1em 0 } img { max-width: 100% } figcaption, th { color: #5a6676; font-weight: normal }
.finding { border: 2px solid #c62f1b; border-radius: 8px; padding: 0 1em .6em } .finding h2, .harm { color: #c62f1b }
table { display: inline-table; vertical-align: top; border-collapse: collapse; margin: .5em 2em .5em 0 }
th, td { text-align: right; padding: .1em .6em; border-bottom: 1px solid #e3e7ec } tr :first-child { text-align: left }
pre { background: #f3f5f7; padding: .6em; white-space: pre-wrap; overflow-wrap: anywhere }
)";

html::Markup eachAs(const char* tag, const QStringList& texts) {
    html::Markup all;
    for (const QString& text : texts)
        all += html::element(tag, text);
    return all;
}

html::Attributes classIf(bool applies, const char* name) {
    return applies ? html::Attributes{{"class", name}} : html::Attributes();
}

html::Markup htmlOf(const Table& table) {
    html::Markup rows = html::element("tr", eachAs("th", table.headings));
    for (const Table::Row& row : table.rows) {
        html::Markup cells;
        for (const Table::Cell& cell : row.cells)
            cells += html::element("td", cell.text);
        rows += html::element("tr", classIf(row.harmful, "harm"), cells);
    }
    return html::element("table", rows);
}

html::Markup htmlOf(const Section& section) {
    html::Markup content = html::element("h2", section.title) + eachAs("p", section.sentences);
    for (const Table& table : section.tables)
        content += htmlOf(table);
    content += eachAs("p", section.after);
    if (!section.code.isEmpty())
        content += html::element("pre", section.code);
    return html::element("section", classIf(section.harmful, "finding"), content) + QString("\n");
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
    // An indented block, since the code might contain ``` and so end a fenced one.
    if (!section.code.isEmpty())
        blocks << "    " + printable(section.code).replace("\n", "\n    ");
    return blocks.join("\n\n") + "\n\n";
}

} // namespace

QString asPlainText(const std::vector<Section>& sections) {
    QStringList lines;
    for (const Section& section : sections) {
        QStringList body = section.sentences;
        for (const Table& table : section.tables) {
            if (&table != &section.tables.front())
                body << QString();
            body << plainRows(table);
        }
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
    html::Markup body = html::element("h1", page.title);
    for (const Section& section : page.before)
        body += htmlOf(section);
    for (const ReportPicture& picture : page.pictures) {
        const html::Markup image = html::voidElement("img", {{"alt", picture.title}, {"src", pngAddress(picture)}});
        body += html::element("figure", html::element("figcaption", picture.title) + image);
    }
    for (const Section& section : page.after)
        body += htmlOf(section);
    return html::document({{"lang", Tr::tr("en", "the language's tag in HTML")}}, page.title,
                          html::element("style", html::Markup::unescaped(kReportStyle)), body);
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
