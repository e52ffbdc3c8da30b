#pragma once

#include <QFileDialog>

#include <functional>

// Dialogs that several menus share. Each returns at once, and calls back only if the user goes through with it.

namespace wmlab {

/// Asks for an existing file, for several, or for a folder. `then` runs after the dialog has closed, so it may open
/// another.
void askForFiles(QWidget& parent, const QString& title, QFileDialog::FileMode mode,
                 const std::function<void(const QStringList&)>& then, const QString& filter = {});

/// Asks whether to save work that is about to be dropped.
void askAboutUnsavedWork(QWidget& parent, const QString& question, const QString& remark,
                         const std::function<void()>& save, const std::function<void()>& discard);

} // namespace wmlab
