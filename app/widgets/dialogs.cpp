#include "app/widgets/dialogs.h"

#include "core/text/tr.h"

#include <QMessageBox>

namespace wmlab {

void askForFiles(QWidget& parent, const QString& title, QFileDialog::FileMode mode,
                 const std::function<void(const QStringList&)>& then, const QString& filter) {
    auto* dialog = new QFileDialog(&parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    dialog->setOption(QFileDialog::ShowDirsOnly, mode == QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::filesSelected, &parent, then, Qt::QueuedConnection);
    dialog->open();
}

void askAboutUnsavedWork(QWidget& parent, const QString& question, const QString& remark,
                         const std::function<void()>& save, const std::function<void()>& discard) {
    auto* box = new QMessageBox(QMessageBox::Question, Tr::tr("Unsaved work"), question,
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &parent);
    box->setInformativeText(remark);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QDialog::finished, &parent, [save, discard](int answer) {
        if (answer == QMessageBox::Save)
            save();
        else if (answer == QMessageBox::Discard)
            discard();
    });
    box->open();
}

} // namespace wmlab
