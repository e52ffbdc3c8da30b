#include "app/document/edits/event_edits.h"
#include "app/document/workspace.h"
#include "app/panels/plot/record_editing.h"
#include "app/views/time_plot/time_plot.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/user_text.h"
#include "core/base/limits.h"
#include "core/model/restarts.h"
#include "core/query/record_edits.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QMenu>

namespace wmlab {
namespace {

/// More would not fit a small screen. The dialog for a record takes any key and any partition.
constexpr std::size_t kMostEntries = 12;

/// Fills a menu for the run that is shown. If the input has changed when an entry is chosen, it only reports that.
struct PlotMenu {
    TimePlot& plot;
    Document& document;
    Tasks& tasks;
    std::shared_ptr<const Run> run;

    void attempt(const std::function<void()>& edit) const {
        tasks.attempt([&] {
            requireEditable(document, *run);
            edit();
        });
    }

    QAction* add(QMenu& menu, const QString& text, const std::function<void()>& edit) const {
        return menu.addAction(text, &plot, [*this, edit] { attempt(edit); });
    }

    void addChoice(QMenu& menu, const QString& text, bool isCurrent, const std::function<void()>& edit) const {
        QAction* action = isCurrent ? menu.addAction(plainLabel(text)) : add(menu, plainLabel(text), edit);
        action->setCheckable(true);
        action->setChecked(isCurrent);
    }

    void setKey(std::size_t row, const std::string& key) const {
        document.editRecords(Tr::tr("Change an event's key"),
                             replacementEdit(run->scenario().input, row, run->scenario().input[row]), key);
    }

    void askForKey(std::size_t row) const {
        askForText(plot, Tr::tr("Change an event's key"), Tr::tr("The new key"), {},
                   [*this, row](const QString& key) { attempt([&] { setKey(row, key.trimmed().toStdString()); }); });
    }

    void addKeys(QMenu& menu, std::size_t row) const {
        const KeyTable& table = run->scenario().input.keys();
        std::vector<std::string> keys;
        for (KeyId key = 0; key < std::min(table.size(), kMostEntries); ++key)
            keys.push_back(table.name(key));
        // The names that Flink's courses use, so that a second key needs no keyboard.
        for (const char* spare : {"Mary", "Bob", "Alice"}) {
            if (keys.size() < kMostEntries && !table.find(spare))
                keys.emplace_back(spare);
        }
        for (const std::string& key : keys)
            addChoice(menu, keyText(key), key == run->scenario().input.keyName(row),
                      [*this, row, key] { setKey(row, key); });
        menu.addSeparator();
        add(menu, Tr::tr("&Another key…"), [*this, row] { askForKey(row); });
    }

    void addPartitions(QMenu& menu, std::size_t row) const {
        const std::vector<Stream>& streams = run->settings().streams;
        const int own = run->scenario().input.route()[row].stream;
        for (int stream = 0; const Stream& each : streams) {
            for (int partition = 0; partition < each.partitions && std::cmp_less(menu.actions().size(), kMostEntries);
                 ++partition) {
                addChoice(menu, laneName(*run, {stream, each.readerOf(partition), partition}),
                          stream == own && partition == run->arrivals().partitionOf(row),
                          [*this, row, stream, partition] {
                              document.editRecords(Tr::tr("Change an event's partition"),
                                                   rerouting(*run, row, stream, partition));
                          });
            }
            ++stream;
        }
        menu.addSeparator();
        add(menu, Tr::tr("A &new partition"), [*this, row] {
            moveToNewPartition(document, tasks, row);
        })->setEnabled(streams[static_cast<std::size_t>(own)].partitions < limits::kPartitions);
    }

    void addSilence(QMenu& menu, const Lane& lane, std::size_t first) const {
        add(menu, Tr::tr("Make %1 &send nothing from here on").arg(plainLabel(laneName(*run, lane))),
            [*this, lane, first] { deleteRestOfLane(document, tasks, lane, first); })
            ->setEnabled(first < run->scenario().input.size());
    }

    void addRestartEdit(QMenu& menu, const QString& text, const QString& title,
                        const std::function<void(Settings&)>& edit) const {
        add(menu, text, [*this, title, edit] {
            if (document.settings() != run->settings())
                throw InputError({}, Tr::tr("The input has just changed, so this edit was not made. Try again."));
            Settings settings = document.settings();
            edit(settings);
            document.editSettings(title, settings);
        });
    }

    void addRestarts(QMenu& menu, const PlotSpot& spot) const {
        const Millis at = std::clamp(spot.at, run->settings().start, run->scenario().until());
        menu.addSeparator();
        if (const std::optional<RestartMark> mark = spot.mark)
            addRestartEdit(menu,
                           mark->isCheckpoint ? Tr::tr("Re&move this checkpoint") : Tr::tr("Re&move this restart"),
                           Tr::tr("Remove a checkpoint or restart"), [mark](Settings& s) { removeMark(s, *mark); });
        addRestartEdit(menu, Tr::tr("Check&point here"), Tr::tr("Add a checkpoint"),
                       [at](Settings& s) { addCheckpoint(s, at); });
        addRestartEdit(menu, Tr::tr("&Restart here"), Tr::tr("Add a restart"),
                       [at](Settings& s) { addRestart(s, at, 0); });
    }

    void fill(QMenu& menu, const PlotSpot& spot) const {
        if (spot.item.kind == Item::Kind::Record) {
            const std::size_t read = spot.item.index;
            const std::size_t row = run->inputRowOf(read);
            if (run->input()[read].isEvent())
                addKeys(*menu.addMenu(Tr::tr("&Key")), row);
            addPartitions(*menu.addMenu(Tr::tr("&Partition")), row);
            add(menu, Tr::tr("&Edit record…"), [*this] { editSelectedRecord(document, tasks, plot); });
            add(menu, Tr::tr("&Delete record"), [*this, read] { deleteRecords(document, tasks, {read}); });
            addSilence(menu, laneOf(*run, read), row);
        } else if (spot.lane) {
            addSilence(menu, *spot.lane, run->scenario().input.rowsUpTo(spot.at - 1));
        } else {
            add(menu, Tr::tr("&Add an event here"), [*this, spot] { plot.editor().add(spot); });
            add(menu, Tr::tr("&Clear events"), [*this] {
                clearEvents(document);
            })->setEnabled(!run->scenario().input.empty());
            addRestarts(menu, spot);
        }
        menu.addSeparator();
    }
};

} // namespace

void addPlotMenu(TimePlot& plot, Workspace& workspace) {
    Document& document = workspace.document;
    Tasks& tasks = workspace.tasks;
    QObject::connect(&plot.editor(), &EventEditor::refused, &tasks, &Tasks::reportError);
    QObject::connect(&plot, &TimePlot::editRequested, &plot, [&] { editSelectedRecord(document, tasks, plot); });
    QObject::connect(&plot, &TimePlot::menuRequested, &plot, [&](const PlotSpot& spot, const QPoint& place) {
        auto* menu = new QMenu(&plot);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        if (!document.isLive() && document.hasRowsOf(*document.run()))
            PlotMenu{plot, document, tasks, document.run()}.fill(*menu, spot);
        menu->addAction(Tr::tr("&Fit all"), &plot, &TimePlot::fit);
        menu->popup(place);
    });
}

} // namespace wmlab
