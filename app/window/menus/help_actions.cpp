#include "app/window/menus/help_actions.h"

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
        {"← →, Page Up, Page Down", Tr::tr("Step to the next thing that happened")},
        {"Home, End", Tr::tr("Go to the start or the end")},
        {Tr::tr("Wheel, + and −"), Tr::tr("Zoom; with Ctrl, up and down only")},
        {Tr::tr("Drag, Shift and arrows"), Tr::tr("Pan")},
        {Tr::tr("Shift and drag"), Tr::tr("Measure")},
        {Tr::tr("Drag an event, Ctrl and arrows"), Tr::tr("Change its arrival or its time")},
        {Tr::tr("Drag the watermark, Ctrl and ← →"), Tr::tr("On the Number line: set the delay")},
        {Tr::tr("Double-click, Insert"), Tr::tr("Add an event")},
        {Tr::tr("Right-click, Shift+F10"), Tr::tr("Change an event's key or partition, or silence a partition")},
        {"↑ ↓", Tr::tr("Select the event before or after")},
        {"P", Tr::tr("Open or fold the band of many partitions")},
        {"F, Ctrl+0", Tr::tr("Fit all")},
        {"Ctrl+L, Ctrl+G", Tr::tr("Go to the console or the plot")},
        {"F5", Tr::tr("Present")},
        {"a 15 p=1", Tr::tr("An event: key a, at 15 s, on partition 1")},
        {"/wait 30s", Tr::tr("Time passes with no record")},
        {"/watermark 9, /idle", Tr::tr("The source's own records")},
        {"/end", Tr::tr("The input ends")},
        {"/begin p=1, /end p=1", Tr::tr("A partition is discovered, or ends")},
        {"/checkpoint, /restart 5s", Tr::tr("A checkpoint is taken; the job fails, and is down that long")},
    };
    QString table = "<table cellpadding=3>";
    for (const auto& [keys, effect] : rows)
        table += QString("<tr><td><b>%1</b></td><td>%2</td></tr>").arg(keys, effect);
    return table + "</table>";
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
