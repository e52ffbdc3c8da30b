#pragma once

#include <QFileDialog>
#include <QMessageBox>

#include <functional>

// Dialogs that several menus share. Each returns at once, and calls back only if the user goes through with it.

namespace wmlab {

/// Asks for an existing file, for several, or for a folder. `then` runs after the dialog has closed, so it may open
/// another.
void askForFiles(QWidget& parent, const QString& title, QFileDialog::FileMode mode,
                 const std::function<void(const QStringList&)>& then, const QString& filter = {});

struct QuestionButton {
    QString text;
    QMessageBox::ButtonRole role;
    std::function<void()> act;
};

/// Asks a question with these buttons and Cancel. The first is the default. The texts are shown as plain text.
void askQuestion(QWidget& parent, const QString& title, const QString& question,
                 const std::vector<QuestionButton>& buttons);

/// Asks what to do about saving to a file that someone else has changed since it was read.
void askAboutChangedFile(QWidget& parent, const QString& path, const std::function<void()>& saveAs,
                         const std::function<void()>& replace);

/// Asks whether to save work that is about to be dropped.
void askAboutUnsavedWork(QWidget& parent, const QString& question, const QString& remark,
                         const std::function<void()>& save, const std::function<void()>& discard);

} // namespace wmlab
