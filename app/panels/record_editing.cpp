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

/// Throws InputError unless the rows on show are those of the document's own input.
void requireInputOnShow(const Document& document, const Run& shown) {
    if (shown.stageIndex() > 0)
        throw InputError(
            {}, Tr::tr("These records are results of the stage before. To edit events, choose the first stage."));
    const EventLog& input = document.scenario().input;
    if (!document.isLive() && (input.size() != shown.input().size() || !input.startsWith(shown.input())))
        throw InputError({}, Tr::tr("The input changed meanwhile, so nothing was done. Try again."));
}

} // namespace

void editSelectedRecord(Document& document, Tasks& tasks, QWidget& parent) {
    if (document.selection().kind != Item::Kind::Record)
        return;
    const std::size_t row = document.selection().index;
    const std::shared_ptr<const Run> run = document.run();
    try {
        requireInputOnShow(document, *run);
    } catch (const InputError& error) {
        tasks.refuse(error.message());
        return;
    }
    const Scenario scenario = run->scenario();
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
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, &document] {
        if (std::exchange(*refused, false))
            return;
        try {
            TypedLine typed =
                parseTypedLine(line->text().toStdString(), {.zone = QString::fromStdString(scenario.settings.zone)});
            if (typed.kind != TypedLine::Kind::Record)
                throw InputError({}, Tr::tr("That is not a record. Write a key and a time, such as a 15."));
            typed.record.at = arrival->value() == arrivedAfter ? scenario.input.at()[row]
                                                               : scenario.settings.start + arrival->value();
            requireInputOnShow(document, *run);
            document.editRecords(Tr::tr("Edit record"), replacing(scenario.input, row, typed.record), typed.key);
            dialog->accept();
        } catch (const InputError& error) {
            problem->say(error.message());
        }
    });
    dialog->open();
}

void deleteRecords(Document& document, Tasks& tasks, const std::vector<std::size_t>& rows) {
    try {
        requireInputOnShow(document, *document.run());
        if (!rows.empty())
            document.editRecords(Tr::tr("Delete records"), {rows});
    } catch (const InputError& error) {
        tasks.refuse(error.message());
    }
}

} // namespace wmlab
