#include "app/window/files/export_action.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/message_bar.h"
#include "app/window/main_window.h"
#include "core/export/java_project.h"
#include "core/text/time_text.h"

#include <QMessageBox>

namespace wmlab {
namespace {

constexpr const char* kProjectFolder = "watermark-job";

} // namespace

ExportAction::ExportAction(Workspace& workspace, QWidget& window)
    : QAction(tr("Export Flink &job…"), &window), m_workspace(workspace), m_window(window) {
    setObjectName("exportJob");
    setShortcut(Qt::CTRL | Qt::Key_J);
    connect(this, &QAction::triggered, this, &ExportAction::chooseFolder);
}

void ExportAction::chooseFolder() {
    try {
        checkExportable(m_workspace.document.settings());
    } catch (const InputError& error) {
        m_workspace.tasks.reportError(error.problem());
        return;
    }
    askForFiles(m_window, tr("Choose where to make the folder %1").arg(kProjectFolder), QFileDialog::Directory,
                [this](const QStringList& paths) { askAboutData(paths.front()); });
}

void ExportAction::askAboutData(const QString& chosen) {
    const Scenario scenario = m_workspace.document.scenario();
    if (!holdsRecordedData(scenario))
        return exportInto(chosen, scenario);
    askQuestion(
        m_window, tr("Export Flink job"),
        tr("Copy the key, time and value of the recording's %1 rows into the project? The job can then replay the recording, but anyone who gets the project can read this data.")
            .arg(countText(scenario.input.size())),
        {{tr("&Leave the data out"), QMessageBox::NoRole, [=, this] { exportInto(chosen, withoutData(scenario)); }},
         {tr("&Copy the data"), QMessageBox::YesRole, [=, this] { exportInto(chosen, scenario); }}});
}

void ExportAction::exportInto(const QString& chosen, const Scenario& scenario) {
    const QString folder = QDir(chosen).dirName() == kProjectFolder ? chosen : QDir(chosen).filePath(kProjectFolder);
    m_workspace.tasks.write(
        tr("Exporting the job…"),
        [&workspace = m_workspace, folder, scenario](const Progress& progress) -> Worker::Then {
            exportJavaProject(scenario, folder, progress);
            return [&workspace, folder] {
                MainWindow::of(workspace).messages().showNotice(
                    tr("The job is in %1. Its README.md tells how to run it.").arg(QDir::toNativeSeparators(folder)));
            };
        });
}

} // namespace wmlab
