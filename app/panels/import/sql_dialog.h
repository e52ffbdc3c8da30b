#pragma once

#include "core/sql/job.h"

#include <QDialog>
#include <QTimer>

class QComboBox;
class QPlainTextEdit;
class QPushButton;

namespace wmlab {

class CodeEdit;
class TextLabel;

/// Takes a script, and says what job it gives, or why none, while it is typed.
class SqlDialog : public QDialog {
    Q_OBJECT

public:
    /// With no `query`, the first that can be run is chosen.
    SqlDialog(const QString& script, std::optional<int> query, QWidget& parent);

signals:
    void chosen(const SqlJob& job);

private:
    void read();
    void showQuery();
    void refuse(const InputError& error);
    void use();

    CodeEdit* m_script;
    QComboBox* m_query;
    TextLabel* m_summary;
    QPlainTextEdit* m_notes;
    QPushButton* m_use;
    QTimer m_pause;
    std::vector<SqlQuery> m_queries;
    /// The query that the user chose, if any.
    std::optional<int> m_wanted;
};

} // namespace wmlab
