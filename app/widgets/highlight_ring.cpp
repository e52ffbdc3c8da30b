#include "app/widgets/highlight_ring.h"

#include <QEvent>
#include <QPainter>
#include <QScrollArea>

namespace wmlab {

HighlightRing::HighlightRing(QWidget& control) : QWidget(&control) {
    setObjectName("lessonRing");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    resize(control.size());
    control.installEventFilter(this);
    show();
    for (QWidget* outer = control.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer))
            area->ensureWidgetVisible(&control, 0, control.height());
    }
}

bool HighlightRing::eventFilter(QObject* /*control*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        resize(parentWidget()->size());
    return false;
}

void HighlightRing::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    // Amber shows on both themes, and is not the colour of the focus.
    painter.setPen(QPen(QColor(0xE6, 0x9F, 0x00), 3));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 3, 3);
}

} // namespace wmlab
