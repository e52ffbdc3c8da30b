#pragma once

#include <QObject>

class QAction;
class QDockWidget;
class QToolButton;

namespace wmlab {

class Document;
class MainWindow;

/// Presenting: full screen and large type, with the console and the sliders below the view and the future hidden.
class Presenter : public QObject {
    Q_OBJECT

public:
    Presenter(MainWindow& window, Document& document, QToolButton& menuButton);
    ~Presenter() override;

    /// Checked while presenting.
    QAction& action() const { return *m_action; }

signals:
    void toggled(bool presenting);

private:
    void enter();
    void leave();

    MainWindow& m_window;
    Document& m_document;
    QToolButton& m_menuButton;
    QAction* m_action;
    QDockWidget* m_sliders;
    QList<QWidget*> m_hidden;
    Qt::WindowStates m_stateBefore;
    bool m_presenting = false;
};

} // namespace wmlab
