#pragma once

#include <QObject>
#include <QVariantMap>

class QAction;
class QDockWidget;
class QToolButton;

namespace wmlab {

class Document;
class MainWindow;

/// Presenting: full screen and large type, with the console and the sliders below the view and the future hidden.
/// The type takes the same share of any screen, since that is what counts from the back of a room.
class Presenter : public QObject {
    Q_OBJECT

public:
    Presenter(MainWindow& window, Document& document, QToolButton& menuButton);
    ~Presenter() override;

    /// Checked while presenting.
    QAction& action() const { return *m_action; }

signals:
    void toggled(bool presenting);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitToWindow();
    void enter();
    void leave();

    MainWindow& m_window;
    Document& m_document;
    QToolButton& m_menuButton;
    QAction* m_action;
    QDockWidget* m_sliders;
    QList<QWidget*> m_hidden;
    QVariantMap m_sizesBefore;
    Qt::WindowStates m_stateBefore;
    bool m_presenting = false;
};

} // namespace wmlab
