#pragma once

#include <QFileDialog>
#include <QMessageBox>

#include <functional>

// Dialogs that several menus share. Each returns at once, and calls back only if the user does not cancel.

namespace wmlab {

/// Asks for an existing file, for several, or for a folder. `then` runs after the dialog has closed, so it may open
/// another.
void askForFiles(QWidget& parent, const QString& title, QFileDialog::FileMode mode,
                 const std::function<void(const QStringList&)>& then, const QString& filter = {});

/// Asks for the name of a file to write. The chosen one of `filters` gives the usual ending.
void askWhereToSave(QWidget& parent, const QString& title, const QStringList& filters, const QString& suggestion,
                    const std::function<void(const QString&)>& then);

/// Asks for one line of text. The label is shown as plain text.
void askForText(QWidget& parent, const QString& title, const QString& label, const QString& suggestion,
                const std::function<void(const QString&)>& then);

struct QuestionButton {
    QString text;
    QMessageBox::ButtonRole role;
    std::function<void()> act;
};

/// Asks a question with these buttons and Cancel. The first that is not destructive is the default.
void askQuestion(QWidget& parent, const QString& title, const QString& question,
                 const std::vector<QuestionButton>& buttons);

/// Asks what to do about saving to a file that someone else has changed since it was read.
void askAboutChangedFile(QWidget& parent, const QString& path, const std::function<void()>& saveAs,
                         const std::function<void()>& replace);

/// Asks whether to save work that is about to be discarded.
void askAboutUnsavedWork(QWidget& parent, const QString& question, const QString& remark,
                         const std::function<void()>& save, const std::function<void()>& discard);

} // namespace wmlab
