#pragma once

#include <QTimer>
#include <QWidget>

namespace wmlab {

class Document;

/// Covers a widget while the results in it are out of date. It fades them, says why, and prevents copying them.
class StaleOverlay : public QWidget {
    Q_OBJECT

public:
    /// `covered` owns it.
    StaleOverlay(const Document& document, QWidget& covered);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void cover();

    const Document& m_document;
    /// Covering the widget for a shorter time than this would only make it flicker.
    QTimer m_delay;
};

} // namespace wmlab
