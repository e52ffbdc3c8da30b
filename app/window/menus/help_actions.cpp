#include "app/window/menus/menus.h"

#include "core/text/html.h"
#include "core/text/tr.h"

#include <QMenu>
#include <QMessageBox>

namespace wmlab {
namespace {

void tell(QWidget& window, const QString& title, const QString& text) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Close, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

QString keysTable() {
    const QList<std::pair<QString, QString>> rows{
        {Tr::tr("Space"), Tr::tr("Play or pause")},
        {"← →, Page Up, Page Down", Tr::tr("Go to the previous or next event, watermark or result")},
        {"Home, End", Tr::tr("Go to the start or the end")},
        {Tr::tr("Wheel, + and −"), Tr::tr("Zoom. With Ctrl, zoom only the vertical axis")},
        {Tr::tr("Drag, or Shift + arrow keys"), Tr::tr("Move the view")},
        {Tr::tr("Shift + drag"), Tr::tr("Measure a time span")},
        {Tr::tr("Drag an event, or Ctrl + arrow keys"), Tr::tr("Change its arrival time or its event time")},
        {Tr::tr("Drag the watermark, or Ctrl + ← →"), Tr::tr("On the Number line: set the watermark delay")},
        {Tr::tr("Double-click, Insert"), Tr::tr("Add an event")},
        {Tr::tr("Right-click, Shift+F10"),
         Tr::tr("Change an event's key or partition, or make a partition stop sending")},
        {"↑ ↓", Tr::tr("Select the previous or next event")},
        {"P", Tr::tr("Show or hide the other partitions, if there are many")},
        {"F, Ctrl+0", Tr::tr("Fit all")},
        {"Ctrl+L, Ctrl+G", Tr::tr("Go to the console or the plot")},
        {"F5", Tr::tr("Present")},
        {"a 15 p=1", Tr::tr("An event: key a, at 15 s, on partition 1")},
        {"/wait 30s", Tr::tr("30 s of processing time pass with no input")},
        {"/watermark 9, /idle", Tr::tr("The source sends a watermark, or marks itself idle")},
        {"/end", Tr::tr("The input ends")},
        {"/begin p=1, /end p=1", Tr::tr("A partition is discovered, or ends")},
        {"/checkpoint, /restart 5s", Tr::tr("A checkpoint is taken. The job fails, and restarts after 5 s")},
    };
    html::Markup table;
    for (const auto& [keys, effect] : rows)
        table += html::element("tr", html::element("td", html::element("b", keys)) + html::element("td", effect));
    return html::element("table", {{"cellpadding", "3"}}, table).toString();
}

} // namespace

void addHelpActions(QMenu& menu, QWidget& window) {
    menu.addAction(Tr::tr("&Keys and typed lines"), Qt::Key_F1, &menu,
                   [&window] { tell(window, Tr::tr("Keys and typed lines"), keysTable()); });
    menu.addAction(Tr::tr("&About"), &menu, [&window] {
        tell(
            window, Tr::tr("About"),
            Tr::tr(
                "Watermark Lab %1 makes event time in Apache Flink visible.\n\nIt is free software under the GNU General Public License, version 3 or later. It is not a product of the Apache Software Foundation.")
                .arg(WMLAB_VERSION));
    });
}

} // namespace wmlab
