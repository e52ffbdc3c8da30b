#pragma once

#include "app/document/workspace.h"

#include <QMainWindow>

namespace wmlab {

class Console;
class FileActions;
class MessageBar;
class Presenter;
class PlaybackBar;
class ViewArea;

/// Puts the parts of the window together, and does nothing else.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);
    /// The window that now shows a workspace. Work that may outlast a change of language finds the window by this.
    static MainWindow& of(const Workspace& workspace);

    Workspace& workspace() const { return m_workspace; }
    MessageBar& messages() const { return *m_messages; }
    ViewArea& views() const { return *m_views; }
    FileActions& files() const { return *m_files; }
    QAction& presentAction() const;

signals:
    /// Another language is in force, and this window still shows the old one.
    void languageChanged();
    /// It is about to close or to present, and is still as the user arranged it.
    void placementEnding();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void addSliders();
    void addMenus();
    void addJobStrip();
    void addPresenter(QMenu& menu);
    void showTitle();
    void showRunError();

    Workspace& m_workspace;
    Document& m_document;
    MessageBar* m_messages;
    ViewArea* m_views;
    Console* m_console;
    PlaybackBar* m_transport;
    FileActions* m_files;
    Presenter* m_presenter = nullptr;
    QList<QDockWidget*> m_docks;
    bool m_mayClose = false;
};

} // namespace wmlab
