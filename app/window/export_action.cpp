#include "app/window/export_action.h"

#include "app/widgets/message_bar.h"
#include "app/window/main_window.h"
#include "core/export/java_project.h"

#include <QFileDialog>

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
        m_workspace.tasks.refuse(error.problem());
        return;
    }
    auto* dialog = new QFileDialog(&m_window, tr("Choose where to make the folder %1").arg(kProjectFolder));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &ExportAction::exportInto, Qt::QueuedConnection);
    dialog->open();
}

void ExportAction::exportInto(const QString& chosen) {
    const QString folder = QDir(chosen).dirName() == kProjectFolder ? chosen : QDir(chosen).filePath(kProjectFolder);
    m_workspace.tasks.write(
        tr("Exporting the job…"),
        [&workspace = m_workspace, folder,
         scenario = m_workspace.document.scenario()](const Progress& progress) -> Worker::Then {
            exportJavaProject(scenario, folder, progress);
            return [&workspace, folder] {
                MainWindow::of(workspace).messages().showNotice(
                    tr("The job is in %1. Its README.md tells how to run it.").arg(QDir::toNativeSeparators(folder)));
            };
        });
}

} // namespace wmlab
