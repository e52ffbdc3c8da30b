#include "app/panels/record_editing.h"

#include "app/document/document.h"
#include "app/document/tasks.h"
#include "app/widgets/duration_edit.h"
#include "app/widgets/text_label.h"
#include "core/io/tr.h"
#include "core/io/typed_lines.h"
#include "core/query/record_edits.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace wmlab {
namespace {

/// Copies the log off the window's thread. `shown` is the input that the user was looking at.
void rewriteInput(Document& document, Tasks& tasks, const QString& title, const EventLog& shown,
                  const std::function<EventLog(const EventLog&)>& rewrite) {
    if (document.isLive()) {
        tasks.refuse(Tr::tr("Records cannot be changed while a live stream is adding to them. Stop the stream first."));
        return;
    }
    tasks.write(title, [&document, title, shown, rewrite](const Progress&) -> Worker::Then {
        return [&document, title, shown, input = rewrite(shown)] {
            Scenario scenario = document.scenario();
            if (scenario.input.size() != shown.size() || !scenario.input.startsWith(shown))
                throw InputError({}, Tr::tr("The input changed meanwhile, so nothing was done. Try again."));
            const Millis until = scenario.until();
            scenario.input = input;
            scenario.settings.until = std::max(until, scenario.lastArrival());
            scenario.widenToInput();
            document.editScenario(title, std::move(scenario));
        };
    });
}

} // namespace

void editSelectedRecord(Document& document, Tasks& tasks, QWidget& parent) {
    if (document.selection().kind != Selection::Kind::Record)
        return;
    const std::size_t row = document.selection().index;
    const Scenario scenario = document.run()->scenario;
    auto* dialog = new QDialog(parent.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Edit record"));
    auto* line = new QLineEdit(typedLineFor(scenario.input, row));
    line->setObjectName("recordLine");
    line->setMinimumWidth(22 * line->fontMetrics().height());
    auto* arrival = new DurationEdit;
    arrival->setObjectName("recordArrival");
    const Millis arrivedAfter = saturatedDifference(scenario.input.at()[row], scenario.settings.start);
    arrival->setValue(arrivedAfter);
    auto* problem = new TextLabel(TextLabel::Tone::Error);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(dialog);
    form->addRow(Tr::tr("Record"), line);
    form->addRow(Tr::tr("Arrives after the start"), arrival);
    form->addRow(problem);
    form->addRow(buttons);

    const auto refused = std::make_shared<bool>(false);
    QObject::connect(arrival, &DurationEdit::refused, dialog, [problem, refused](const QString& text) {
        problem->say(text);
        *refused = true;
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, &document, &tasks] {
        if (std::exchange(*refused, false))
            return;
        try {
            TypedLine typed =
                parseTypedLine(line->text().toStdString(), {.zone = QString::fromStdString(scenario.settings.zone)});
            if (typed.kind != TypedLine::Kind::Record)
                throw InputError({}, Tr::tr("That is not a record. Write a key and a time, such as a 15."));
            typed.record.at = arrival->value() == arrivedAfter ? scenario.input.at()[row]
                                                               : scenario.settings.start + arrival->value();
            rewriteInput(document, tasks, Tr::tr("Edit record"), scenario.input, [row, typed](const EventLog& log) {
                return withRecordReplaced(log, row, typed.record, typed.key);
            });
            dialog->accept();
        } catch (const InputError& error) {
            problem->say(error.message());
        }
    });
    dialog->open();
}

void deleteRecords(Document& document, Tasks& tasks, const std::vector<std::size_t>& rows) {
    if (!rows.empty())
        rewriteInput(document, tasks, Tr::tr("Delete records"), document.run()->input(),
                     [rows](const EventLog& log) { return withoutRows(log, rows); });
}

} // namespace wmlab
