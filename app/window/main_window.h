#pragma once

#include "app/document/workspace.h"

#include <QMainWindow>

namespace wmlab {

class Console;
class FileActions;
class MessageBar;
class TransportBar;
class ViewArea;

/// Puts the parts of the window together, and does nothing else.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    MessageBar& messages() const { return *m_messages; }
    ViewArea& views() const { return *m_views; }
    FileActions& files() const { return *m_files; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void addMenus();
    void showTitle();
    void showRunError();

    Workspace& m_workspace;
    Document& m_document;
    MessageBar* m_messages;
    ViewArea* m_views;
    Console* m_console;
    TransportBar* m_transport;
    FileActions* m_files;
    QList<QDockWidget*> m_docks;
    QString m_runError;
    bool m_mayClose = false;
};

} // namespace wmlab
