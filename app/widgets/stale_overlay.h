#pragma once

#include <QTimer>
#include <QWidget>

namespace wmlab {

class Document;

/// Lies over a widget that shows results while the newest settings have none. It fades them, says why, and lets
/// nothing be copied from them.
class StaleOverlay : public QWidget {
    Q_OBJECT

public:
    /// `covered` owns it.
    StaleOverlay(const Document& document, QWidget& covered);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    void cover();

    const Document& m_document;
    /// A run that comes sooner than this would only make the window flicker.
    QTimer m_grace;
};

} // namespace wmlab
