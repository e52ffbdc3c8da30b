#include "app/window/export_action.h"

#include "app/document/document.h"
#include "app/widgets/message_bar.h"
#include "core/export/java_project.h"

#include <QFileDialog>

namespace wmlab {
namespace {

constexpr const char* kProjectFolder = "watermark-job";

} // namespace

ExportAction::ExportAction(Document& document, MessageBar& messages, QWidget& window)
    : QAction(tr("Export Flink &job…"), &window), m_document(document), m_messages(messages), m_window(window) {
    setObjectName("exportJob");
    setShortcut(Qt::CTRL | Qt::Key_J);
    connect(this, &QAction::triggered, this, &ExportAction::chooseFolder);
}

void ExportAction::chooseFolder() {
    try {
        checkExportable(m_document.settings());
    } catch (const InputError& error) {
        m_messages.showError(error.problem());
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
    m_messages.runTask(
        tr("Exporting the job…"),
        [this, folder, scenario = m_document.scenario()](const Progress& progress) -> Worker::Then {
            exportJavaProject(scenario, folder, progress);
            return [this, folder] {
                m_messages.showNotice(
                    tr("The job is in %1. Its README.md tells how to run it.").arg(QDir::toNativeSeparators(folder)));
            };
        });
}

} // namespace wmlab
