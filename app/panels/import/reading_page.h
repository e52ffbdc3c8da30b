#pragma once

#include "app/document/worker.h"
#include "app/panels/import/input_source.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLineEdit;
class QTableWidget;

namespace wmlab {

class TextLabel;

/// The import dialog's first step: how the rows are read, over a preview that follows each choice.
class ReadingPage : public QWidget {
    Q_OBJECT

public:
    explicit ReadingPage(InputSource source);

    /// With the choices as they stand.
    const InputSource& source() const { return m_source; }
    /// Shows why reading stopped, with this page's controls named in place of flags.
    void showProblem(const QString& problem);

private:
    struct Role {
        QString title;
        QString ColumnChoice::*column;
        QComboBox* box;
    };

    void addControl(const QString& flag, const QString& title, QWidget* control);
    void addRole(const QString& flag, const QString& title, QString ColumnChoice::*column);
    void addUnit(const QString& flag, const QString& title, std::optional<TimeUnit> ReadOptions::*unit);
    void addText(const QString& flag, const QString& title, const QString& placeholder, const QStringList& usual,
                 QString ReadOptions::*text);
    void choicesChanged();
    void refresh();
    void showRoles(const Preview& preview);
    void showRows(const Preview& preview);

    InputSource m_source;
    QGridLayout* m_grid;
    QTableWidget* m_table;
    TextLabel* m_notices;
    TextLabel* m_problem;
    /// From reading the whole file, which a preview of its head may not show.
    QString m_readProblem;
    QList<Role> m_roles;
    /// Each control's flag and title.
    QList<std::pair<QString, QString>> m_titles;
    Worker m_previewer;
};

} // namespace wmlab
