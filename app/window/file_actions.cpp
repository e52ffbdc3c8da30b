#include "app/window/file_actions.h"

#include "app/document/document.h"
#include "app/document/recovery.h"
#include "app/widgets/message_bar.h"
#include "app/widgets/theme.h"
#include "app/window/opener.h"
#include "core/io/atomic_file.h"
#include "core/io/scenario_file.h"
#include "core/io/trace.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QToolBar>

namespace wmlab {

FileActions::FileActions(Document& document, MessageBar& messages, QWidget& window)
    : QObject(&window), m_document(document), m_messages(messages), m_window(window),
      m_opener(new Opener(*this, document, messages, window)) {}

void FileActions::addTo(QMenu& menu, QToolBar& bar) {
    menu.addAction(icon("new"), tr("&New"), QKeySequence::New, this, [this] {
        whenSafeToDrop([this] {
            m_messages.dismiss();
            m_document.open({{Settings::forNewInput()}});
        });
    });
    m_opener->addTo(menu, bar);
    menu.addSeparator();
    bar.addAction(menu.addAction(icon("save"), tr("&Save"), QKeySequence::Save, this, [this] { save({}); }));
    menu.addAction(tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { saveAs({}); });
    menu.addSeparator();
    menu.addAction(tr("Export &firings as CSV…"), this, [this] { exportCsv(false); });
    menu.addAction(tr("Export &late events as CSV…"), this, [this] { exportCsv(true); });
}

void FileActions::whenSafeToDrop(const std::function<void()>& proceed) {
    if (!hasUnsavedWork(m_document)) {
        proceed();
        return;
    }
    auto* question = new QMessageBox(QMessageBox::Question, tr("Unsaved work"),
                                     tr("The scenario has changes that are not saved. Save them?"),
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QDialog::finished, this, [this, proceed](int answer) {
        if (answer == QMessageBox::Save)
            save(proceed);
        else if (answer == QMessageBox::Discard)
            proceed();
    });
    question->open();
}

void FileActions::open(const QString& path, const ReadOptions& options, const std::function<void(Scenario&)>& adjust) {
    InputSource source = InputSource::file(path);
    source.options = options;
    source.adjust = adjust;
    m_opener->open(source);
}

void FileActions::askForTarget(const QString& title, const QStringList& filters, const QString& suggestion,
                               const std::function<void(const QString&)>& then) {
    auto* dialog = new QFileDialog(&m_window, title, suggestion);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    const auto useEndingOf = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1).chopped(1));
    };
    useEndingOf(filters.front());
    connect(dialog, &QFileDialog::filterSelected, dialog, useEndingOf);
    connect(dialog, &QFileDialog::fileSelected, this, then, Qt::QueuedConnection);
    dialog->open();
}

void FileActions::save(const std::function<void()>& then) {
    if (m_document.path().isEmpty())
        saveAs(then);
    else
        saveTo(m_document.path(), then);
}

void FileActions::saveAs(const std::function<void()>& then) {
    askForTarget(tr("Save the scenario"), {tr("Scenarios") + " (*.json)"},
                 m_document.path().isEmpty() ? "scenario.json" : m_document.path(),
                 [this, then](const QString& path) { saveTo(path, then); });
}

void FileActions::saveTo(const QString& path, const std::function<void()>& then) {
    m_messages.runTask(tr("Saving %1…").arg(QFileInfo(path).fileName()),
                       [=, this, scenario = m_document.scenario()](const Progress& progress) -> Worker::Then {
                           saveScenario(scenario, path, progress);
                           return [=, this] {
                               m_document.markSaved(scenario, path);
                               Opener::remember(path);
                               if (then)
                                   then();
                           };
                       });
}

void FileActions::exportCsv(bool lateEvents) {
    askForTarget(tr("Export as CSV"), {"CSV (*.csv)"}, lateEvents ? "late.csv" : "firings.csv",
                 [this, lateEvents](const QString& path) {
                     m_messages.runTask(tr("Saving %1…").arg(QFileInfo(path).fileName()),
                                        [=, run = m_document.run()](const Progress&) {
                                            writeAtomically(path, [&](QIODevice& file) {
                                                // Without this mark a spreadsheet garbles Chinese keys.
                                                file.write("\xEF\xBB\xBF");
                                                (lateEvents ? writeLateEvents : writeFirings)(*run, file);
                                            });
                                            return Worker::Then();
                                        });
                 });
}

} // namespace wmlab
