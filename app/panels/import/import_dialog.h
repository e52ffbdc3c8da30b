#pragma once

#include "app/document/background/tasks.h"
#include "app/panels/import/input_source.h"
#include "core/text/input_error.h"

#include <QDialog>

class QTabWidget;

namespace wmlab {

class JobPage;
class ReadingPage;

/// Asks how to read a recording and what job to run on it, and reads it. It stays open until that has worked.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `error` is why a first try failed, if there was one. It deletes itself when it closes.
    ImportDialog(const InputSource& source, const std::optional<InputError>& error, QWidget& parent);

    void done(int result) override;
    bool isReading() const { return m_tasks.isBusy(); }

signals:
    /// The scenario is valid.
    void loaded(const wmlab::LoadedInput& input);

private:
    void read();
    /// Shows it on the page of the file that it names.
    void showError(const InputError& error);

    InputSource m_source;
    QTabWidget* m_steps;
    /// A page for each file.
    std::vector<ReadingPage*> m_pages;
    JobPage* m_job;
    Tasks m_tasks;
};

} // namespace wmlab
