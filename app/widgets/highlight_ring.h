#pragma once

#include <QWidget>

namespace wmlab {

/// A bright border on a control, which draws attention to it.
class HighlightRing : public QWidget {
public:
    /// The control owns it, and is scrolled into view.
    explicit HighlightRing(QWidget& control);

protected:
    bool eventFilter(QObject* control, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace wmlab
