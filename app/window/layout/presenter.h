#pragma once

#include <QObject>
#include <QVariantMap>

class QAction;
class QMainWindow;

namespace wmlab {

class Docks;

/// Full screen and a large font, for presenting. The font takes the same share of any screen, since that is what
/// matters from the back of a room. Which docks are shown is decided by layoutFor().
class Presenter : public QObject {
    Q_OBJECT

public:
    /// The window owns this.
    Presenter(QMainWindow& window, Docks& docks);
    ~Presenter() override;

    /// Checked while presenting.
    QAction& action() const { return *m_action; }
    bool isPresenting() const { return m_isPresenting; }

signals:
    /// Sent before the window changes its size and font.
    void toggled(bool presenting);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enter();
    void leave();
    void scaleToWindow();

    QMainWindow& m_window;
    Docks& m_docks;
    QAction* m_action;
    QVariantMap m_sizesBefore;
    Qt::WindowStates m_stateBefore;
    bool m_isPresenting = false;
};

} // namespace wmlab
